#include "engine/systems/field_text.hpp"

#include <fmt/format.h>

#include <bit>

#include "engine/text/parse.hpp"
#include "engine/text/units.hpp"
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

bool is_prime(std::uint64_t number) {
    for (std::uint64_t divisor = 2; divisor < number; ++divisor) {
        if (number % divisor == 0) return false;
    }
    return number >= 2;
}

FiniteField parse_prime_field(std::string_view plain, std::string_view text) {
    const bool framed = plain.starts_with("gf(") && plain.ends_with(')');
    const std::uint64_t order = framed ? parse_number(plain.substr(3, plain.size() - 4)).value_or(0) : 0;
    if (order < 256 && is_prime(order)) return FiniteField::of_prime(static_cast<Element>(order));
    throw Error(
        fmt::format("'{}' is neither GF(p) for a prime below 256, nor a binary field with its modulus, such as "
                    "GF(2)[x] / x^4 + x + 1",
                    text.substr(0, 60)));
}

}  // namespace

std::string squeezed(std::string_view text) {
    std::string result;
    for (const char c : text) {
        if (c != ' ' && c != '\t') result += ascii_lower(c);
    }
    return result;
}

std::string field_text(FiniteField finite_field) {
    if (finite_field.is_prime()) return fmt::format("GF({})", finite_field.order());
    const Field field = finite_field.packing;
    std::vector<std::string> terms;
    for (std::size_t i = field.bits + 1; i-- > 0;) {
        if (((field.modulus >> i) & 1) != 0) terms.push_back(i == 0 ? "1" : i == 1 ? "x" : fmt::format("x^{}", i));
    }
    return fmt::format("GF(2)[x] / {}", fmt::join(terms, " + "));
}

FiniteField parse_field_text(std::string_view text) {
    constexpr std::string_view prefix = "gf(2)[x]/";
    const std::string plain = squeezed(text);
    if (!plain.starts_with(prefix)) return parse_prime_field(plain, text);
    std::string_view terms = std::string_view(plain).substr(prefix.size());
    if (terms.starts_with('(') && terms.ends_with(')')) terms = terms.substr(1, terms.size() - 2);
    const std::uint64_t modulus = parse_modulus(terms);
    if (modulus < 2 || !is_irreducible(modulus)) throw Error("the modulus is not irreducible, so it defines no field");
    return {degree_of(modulus) == 1 ? gf2 : Field{degree_of(modulus), modulus}};
}

void append_element(std::string& text, FiniteField field, Element element) {
    if (field.is_prime()) {
        text += fmt::format_int(element).c_str();
        return;
    }
    for (std::size_t digit = divide_up(field.packing.bits, 4); digit-- > 0;)
        text += "0123456789abcdef"[(element >> (4 * digit)) & 15];
}

Element parse_element(FiniteField field, std::string_view text) {
    if (const auto value = parse_number(text, field.is_prime() ? 10 : 16)) {
        if (*value < field.order()) return static_cast<Element>(*value);
        if (field.is_prime()) return static_cast<Element>(*value % field.order());
    }
    throw Error(fmt::format("'{}' is not an element of {}, whose elements are written in {}", text.substr(0, 40),
                            field_text(field), field.is_prime() ? "decimal" : "hex"));
}

std::string point_text(FiniteField field, std::span<const Element> point) {
    std::string text = "[";
    for (const Element element : point) {
        if (text.size() > 1) text += ", ";
        append_element(text, field, element);
    }
    return text + "]";
}

Point parse_vector(FiniteField field, std::string_view text) {
    constexpr std::string_view separators = ", \t\r\n";
    text = trim(text);
    if (text.starts_with('[') && !text.ends_with(']')) throw Error("it starts with '[', and does not end with ']'");
    if (text.starts_with('[')) text = text.substr(1, text.size() - 2);
    Point point;
    for (std::size_t first = text.find_first_not_of(separators); first != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, first);
        point.push_back(parse_element(field, text.substr(first, end - first)));
        first = text.find_first_not_of(separators, end);
    }
    return point;
}

Point parse_point(const MqSystem& system, std::string_view text) {
    Point point = parse_vector(system.field, text);
    if (point.size() == system.variables()) return point;
    throw Error(fmt::format("the point has {}, but the system has {}", format_count(point.size(), "element"),
                            format_count(system.variables(), "variable")));
}

}  // namespace quadlab::systems
