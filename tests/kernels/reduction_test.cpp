#include <gtest/gtest.h>

#include "engine/methods/placement.hpp"
#include "engine/quad/public_system.hpp"
#include "kernels/api/term_layout.hpp"

namespace quadlab::test {
namespace {

// The counts are those of the paper's three constructions.
TEST(Reduction, LeavesThePapersTermsInEveryPolynomial) {
    for (const auto [n, reduce, terms] : {std::array<std::size_t, 3>{32, 2, 496}, {48, 5, 990}, {64, 2, 2016}}) {
        const System system = public_system({gf2_32, n, n, reduce}, SystemName::s);
        EXPECT_EQ(TermLayout(system, 1).slots, terms);
        for (std::size_t polynomial = 0; polynomial < 2 * n; ++polynomial) {
            std::size_t left = 0;
            for (std::size_t t = 0; t < system.shape.terms(); ++t)
                left += system.coefficient(polynomial, t) != 0 ? 1 : 0;
            ASSERT_EQ(left, terms) << "polynomial " << polynomial << " with n = " << n;
        }
    }
}

// A method that multiplied by the dropped coefficients would notice that they are not zero.
TEST(Reduction, MethodsThatClaimToSkipNeverReadADroppedTerm) {
    const System reduced = public_system({gf2_32, 9, 30, 4}, SystemName::s);
    System whole = public_system({gf2_32, 9, 30}, SystemName::s);
    whole.dropped = 4;
    const auto step = [](const Method& method, const System& system) {
        std::vector<Word> words(39, 0x12345678);
        method.load<EvaluatorFactory>(Target{cpu_device()}, system)
            ->iterate({system.shape, 1, 1, words.data(), &words[9], 30});
        return words;
    };
    std::size_t skipping = 0;
    for (const Method* method : all_methods()) {
        if (!method->has<EvaluatorFactory>() || method->device != DeviceKind::cpu || !supports(*method, gf2_32) ||
            !why_unavailable(*method, cpu_device()).empty())
            continue;
        EXPECT_EQ(step(*method, whole) == step(*method, reduced), method->skips_dropped_terms) << method->id;
        skipping += method->skips_dropped_terms ? 1 : 0;
    }
    EXPECT_GE(skipping, 12U);
}

TEST(Reduction, LeavesTheIvSystemsWhole) {
    for (const SystemName name : {SystemName::s0, SystemName::s1}) {
        EXPECT_EQ(public_system({gf2_8, 6, 6, 2}, name).coefficients, public_system({gf2_8, 6, 6}, name).coefficients);
    }
}

TEST(Pipeline, ServesEachOfThePapersMultiplicationsOnItsDevice) {
    for (const std::string& id : method_ids(WorkloadKind::mul)) {
        const Method& multiplication = *find_method(id);
        const bool is_from_paper = id.starts_with("mul-polynomial") || id.starts_with("mul-normal");
        if (!is_from_paper && id != "mul-clmul" && id != "mul-reference") continue;
        const Method* const quad = find_method("quad" + id.substr(3));
        ASSERT_NE(quad, nullptr) << id;
        EXPECT_EQ(quad->device, multiplication.device) << id;
        EXPECT_EQ(quad->constant_time, multiplication.constant_time) << id;
    }
}

TEST(Pipeline, StopsInMidStep) {
    const System system = public_system({gf2_32, 2, 2}, SystemName::s);
    const std::stop_source source;
    source.request_stop();
    std::array<Word, 4> words{};
    const auto evaluator = find_method("quad-normal-table2")->load<EvaluatorFactory>(Target{cpu_device()}, system);
    EXPECT_THROW(evaluator->iterate({system.shape, 1, 1, words.data(), &words[2], 2, source.get_token()}), Cancelled);
}

}  // namespace
}  // namespace quadlab::test
