#include "engine/quad/public_system.hpp"

#include <fmt/format.h>

#include "engine/platform/crypto.hpp"

namespace quadlab {

System public_system(const Parameters& parameters, SystemName name) {
    require_runnable(parameters);
    const auto [field, n, r] = parameters;
    constexpr std::array names{"S", "S0", "S1"};
    const std::string label =
        fmt::format("quadlab-1 k={} n={} r={} {}", field.bits, n, r, names.at(static_cast<std::size_t>(name)));

    const Shape shape{field, n, name == SystemName::s ? n + r : n};
    System system{shape, std::vector<Word>(divide_up(shape.polynomials * shape.terms() * field.bits, word_bits))};
    crypto::expand(crypto::sha256(bytes_of(label)), std::as_writable_bytes(std::span(system.coefficients)));
    return system;
}

}  // namespace quadlab
