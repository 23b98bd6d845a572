#include "engine/quad/public_system.hpp"

#include <fmt/format.h>

#include "engine/platform/crypto.hpp"

namespace quadlab {

namespace {

System zero_system(const Shape& shape) {
    return {shape, std::vector<Word>(divide_up(shape.polynomials * shape.terms() * shape.field.bits, word_bits))};
}

void drop_variable(System& system, std::size_t polynomial, std::size_t variable) {
    const Shape& shape = system.shape;
    for (std::size_t other = 0; other <= shape.variables; ++other) {
        const std::size_t term = Term::of(variable, other).index();
        add_element(shape.field, system.coefficients, polynomial * shape.terms() + term,
                    system.coefficient(polynomial, term));
    }
}

void reduce_terms(System& system, std::size_t dropped) {
    system.dropped = dropped;
    const Reduction reduction = system.reduction();
    for (std::size_t polynomial = 0; polynomial < system.shape.polynomials; ++polynomial) {
        for (std::size_t variable = 0; variable < system.shape.variables; ++variable) {
            if (reduction.drops(variable, polynomial)) drop_variable(system, polynomial, variable);
        }
    }
}

}  // namespace

System random_system(const Parameters& parameters) {
    require_runnable(parameters);
    System system = zero_system(parameters.shape());
    crypto::fill_random(
        {reinterpret_cast<std::uint8_t*>(system.coefficients.data()), sizeof(Word) * system.coefficients.size()});
    reduce_terms(system, parameters.reduce);
    return system;
}

System public_system(const Parameters& parameters, SystemName name) {
    require_runnable(parameters);
    const auto [field, n, r, reduce] = parameters;
    constexpr std::array names{"S", "S0", "S1"};
    const std::string label =
        fmt::format("quadlab-1 k={} n={} r={} {}", field.bits, n, r, names.at(static_cast<std::size_t>(name)));

    System system = zero_system({field, n, name == SystemName::s ? n + r : n});
    crypto::expand(crypto::sha256(bytes_of(label)), std::as_writable_bytes(std::span(system.coefficients)));
    if (name == SystemName::s) reduce_terms(system, reduce);
    return system;
}

}  // namespace quadlab
