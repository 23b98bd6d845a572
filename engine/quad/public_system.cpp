#include "engine/quad/public_system.hpp"

#include <fmt/format.h>

#include "engine/platform/crypto.hpp"

namespace quadlab {

namespace {

System zero_system(const Shape& shape) {
    return {shape, std::vector<Word>(divide_up(shape.polynomials * shape.terms() * shape.field.bits, word_bits))};
}

}  // namespace

System random_system(const Parameters& parameters) {
    require_runnable(parameters);
    System system = zero_system(parameters.shape());
    crypto::fill_random(
        {reinterpret_cast<std::uint8_t*>(system.coefficients.data()), sizeof(Word) * system.coefficients.size()});
    return system;
}

System public_system(const Parameters& parameters, SystemName name) {
    require_runnable(parameters);
    const auto [field, n, r] = parameters;
    constexpr std::array names{"S", "S0", "S1"};
    const std::string label =
        fmt::format("quadlab-1 k={} n={} r={} {}", field.bits, n, r, names.at(static_cast<std::size_t>(name)));

    System system = zero_system({field, n, name == SystemName::s ? n + r : n});
    crypto::expand(crypto::sha256(bytes_of(label)), std::as_writable_bytes(std::span(system.coefficients)));
    return system;
}

}  // namespace quadlab
