// The tuned CPU methods against the reference, in a program that needs no library, so that run.sh can cross-compile it.
#include <algorithm>
#include <iostream>

#include "engine/methods/conformance.hpp"
#include "engine/platform/cpu_features.hpp"

namespace quadlab {

extern const Method mul_clmul, quad_masked, quad_nested, quad_shuffle, quad_clmul, quad_bytesliced, quad_bitmatrix;

namespace {

/// Returns the path that ran.
std::string check(const Method& method, const Target& device, Field field) {
    SeededRandom random(field.bits);
    if (method.workload() == WorkloadKind::mul) {
        const auto multiplier = method.load<MultiplierFactory>(device, field);
        check_multiplier(method, *multiplier, ProductSample(field, 5000, random));
        return std::string(multiplier->implementation());
    }
    System system{{field, 23, 37}};
    system.coefficients.resize(divide_up(system.shape.coefficients() * field.bits, word_bits));
    std::ranges::generate(system.coefficients, [&] { return static_cast<Word>(random()); });
    const auto evaluator = method.load<EvaluatorFactory>(device, system);
    check_evaluator({&method, device}, *evaluator, system, {});
    return std::string(evaluator->implementation());
}

}  // namespace
}  // namespace quadlab

int main() try {
    using namespace quadlab;
    const Target device{{.features = platform::detect_cpu_features()}};
    for (const Method* method :
         {&mul_clmul, &quad_masked, &quad_nested, &quad_shuffle, &quad_clmul, &quad_bytesliced, &quad_bitmatrix}) {
        if (method->needs.carryless && !device.features.carryless) continue;
        for (const Field field : method->fields) {
            std::cout << method->id << " over " << field.bits << " bits: " << check(*method, device, field) << '\n';
        }
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
