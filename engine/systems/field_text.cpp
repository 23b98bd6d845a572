#include "engine/systems/field_text.hpp"

#include <fmt/format.h>

#include <bit>

#include "engine/text/parse.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::systems {
namespace {

std::size_t degree_of(std::uint64_t polynomial) { return std::bit_width(polynomial) - 1; }

/// By trial division, which takes a few milliseconds at degree 32.
bool is_irreducible(std::uint64_t modulus) {
    for (std::uint64_t divisor = 2; 2 * degree_of(divisor) <= degree_of(modulus); ++divisor) {
        std::uint64_t rest = modulus;
        while (rest != 0 && degree_of(rest) >= degree_of(divisor))
            rest ^= divisor << (degree_of(rest) - degree_of(divisor));
        if (rest == 0) return false;
    }
    return true;
}

std::uint64_t parse_modulus(std::string_view text) {
    std::uint64_t modulus = 0;
    for (const std::string_view term : split(text, '+')) {
        std::optional<std::uint64_t> exponent = term.starts_with("x^") ? parse_number(term.substr(2)) : std::nullopt;
        if (term == "1" || term == "x") exponent = term == "1" ? 0 : 1;
        if (!exponent)
            throw Error(fmt::format("'{}' is not a term of a modulus, such as x^8, x or 1", term.substr(0, 40)));
        if (*exponent > 32) throw Error("the modulus has a degree above the limit of 32");
        modulus ^= std::uint64_t{1} << *exponent;
    }
    return modulus;
}

}  // namespace

std::string squeezed(std::string_view text) {
    std::string result;
    for (const char c : text) {
        if (c != ' ' && c != '\t') result += ascii_lower(c);
    }
    return result;
}

std::string field_text(Field field) {
    if (field == gf2) return "GF(2)";
    std::vector<std::string> terms;
    for (std::size_t i = field.bits + 1; i-- > 0;) {
        if (((field.modulus >> i) & 1) != 0) terms.push_back(i == 0 ? "1" : i == 1 ? "x" : fmt::format("x^{}", i));
    }
    return fmt::format("GF(2)[x] / {}", fmt::join(terms, " + "));
}

Field parse_field_text(std::string_view text) {
    constexpr std::string_view prefix = "gf(2)[x]/";
    const std::string plain = squeezed(text);
    if (plain == "gf(2)") return gf2;
    if (!plain.starts_with(prefix)) {
        throw Error(
            fmt::format("'{}' is not a binary field, such as GF(2) or GF(2)[x] / x^4 + x + 1", text.substr(0, 60)));
    }
    const std::uint64_t modulus = parse_modulus(std::string_view(plain).substr(prefix.size()));
    if (modulus < 2 || !is_irreducible(modulus)) throw Error("the modulus is not irreducible, so it defines no field");
    return degree_of(modulus) == 1 ? gf2 : Field{degree_of(modulus), modulus};
}

}  // namespace quadlab::systems
