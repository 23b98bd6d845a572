#include "engine/systems/field_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include "engine/text/field_names.hpp"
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

bool is_prime(std::uint64_t number) {
    for (std::uint64_t divisor = 2; divisor < number; ++divisor) {
        if (number % divisor == 0) return false;
    }
    return number >= 2;
}

/// The moduli that textbooks, Sage and Magma agree on.
constexpr std::array usual_fields{Field{2, 0x7}, Field{3, 0xB}, gf2_4, Field{5, 0x25}, gf2_7};

FiniteField parse_by_order(std::string_view text, const std::function<void(const std::string&)>& assumed) {
    const std::uint64_t order = named_order(text);
    if (order < 256 && is_prime(order)) return FiniteField::of_prime(static_cast<Element>(order));
    for (const Field field : usual_fields) {
        if (field.order() != order) continue;
        if (assumed) assumed(fmt::format("GF({}) is taken as {}", order, field_text({field})));
        return {field};
    }
    if (std::has_single_bit(order) && order > 2 && order <= gf2_32.order()) {
        throw Error(fmt::format("GF({}) has more than one usual modulus, so name it, as in {}", order,
                                order == 256 ? field_text({gf2_8}) + " (AES) or " + field_text({{8, 0x11D}}) + " (Sage)"
                                             : field_text({gf2_4})));
    }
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

std::uint64_t named_order(std::string_view text) {
    const std::string plain = squeezed(text);
    if (!plain.starts_with("gf(") || !plain.ends_with(')')) return 0;
    const std::string_view order = std::string_view(plain).substr(3, plain.size() - 4);
    if (!order.starts_with("2^")) return parse_number(order).value_or(0);
    const std::uint64_t bits = parse_number(order.substr(2)).value_or(64);
    return bits < 64 ? std::uint64_t{1} << bits : 0;
}

FiniteField parse_any_field(std::string_view text) try {
    require_caret(text);
    const std::string spelt =
        text.find('(') == std::string_view::npos ? fmt::format("GF({})", text) : std::string(text);
    const auto own = std::ranges::find(all_fields, named_order(spelt), &Field::order);
    return own != all_fields.end() ? FiniteField{*own} : parse_field_text(spelt, {});
} catch (const Error& error) {
    throw UsageError(error.what());
}

FiniteField parse_field_text(std::string_view text, const std::function<void(const std::string&)>& assumed) {
    constexpr std::string_view prefix = "gf(2)[x]/";
    const std::string plain = squeezed(text);
    if (!plain.starts_with(prefix)) return parse_by_order(text, assumed);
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
    const bool is_negative = field.is_prime() && text.starts_with('-');
    const std::size_t prefix = is_negative ? 1 : !field.is_prime() && text.starts_with("0x") ? 2 : 0;
    if (const auto value = parse_number(text.substr(prefix), field.is_prime() ? 10 : 16)) {
        if (is_negative) return field.negate(static_cast<Element>(*value % field.order()));
        if (*value < field.order()) return static_cast<Element>(*value);
        if (field.is_prime()) return static_cast<Element>(*value % field.order());
    }
    throw Error(fmt::format("'{}' is not an element of {}, whose elements are written in {}", text.substr(0, 40),
                            field_text(field), field.is_prime() ? "decimal" : "hex"));
}

}  // namespace quadlab::systems
