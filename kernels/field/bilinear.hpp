// A field product as few ANDs between linear forms of its operands.
#pragma once

#include <vector>

#include "kernels/field/basis.hpp"
#include "kernels/field/bitslice.hpp"

namespace quadlab {

/// a * b = sum over r of weights[r] * <forms[r], a> * <forms[r], b>, where <f, a> is the parity of f AND a.
///
/// An element of GF(2^4d) is a polynomial of degree below d over GF(16). Its values at 2d - 1 points determine a
/// product, and Karatsuba multiplies two values with 9 ANDs. So forms[9p] to forms[9p + 8] are the karatsuba_forms()
/// of the value at point p, and GF(2^32) takes 135 ANDs where the schoolbook takes 1,024.
struct BilinearScheme {
    std::vector<Element> forms;
    std::vector<Element> weights;
};

inline constexpr std::size_t forms_per_point = 9;

constexpr std::size_t bilinear_rank(std::size_t field_bits) {
    return field_bits == 1 ? 1 : forms_per_point * (field_bits / 2 - 1);
}

/// The operands of Karatsuba's nine ANDs over GF(16). The first four are the bits themselves.
template <class Plane = Word>
constexpr std::array<Plane, forms_per_point> karatsuba_forms(const std::array<Plane, 4>& v) {
    return {v[0], v[1], v[2], v[3], v[0] ^ v[1], v[2] ^ v[3], v[0] ^ v[2], v[1] ^ v[3], v[0] ^ v[1] ^ v[2] ^ v[3]};
}

namespace over_gf16 {

/// A root of GF(16)'s modulus x^4 + x + 1, which embeds GF(16) in the field.
constexpr Element generator(Field field) {
    for (Element candidate = 2;; ++candidate) {
        const Element omega = power(field, candidate, field.ones() / 15);
        if (power(field, omega, 4) == (omega ^ 1)) return omega;
    }
}

/// For each x^i, its coordinates in the basis omega^a x^b: nibble b is the coefficient of x^b over GF(16).
constexpr std::array<Word, word_bits> coordinates(Field field) {
    const Element omega = generator(field);
    LinearMap basis = standard_basis().leave;
    for (std::size_t i = 0; i < field.bits; ++i)
        basis.images[i] = i % 4 == 0 ? Element{1} << (i / 4) : product(field, basis.images[i - 1], omega);
    return inverse_of(basis).images;
}

/// The value of a polynomial over GF(16) at a point, as four linear forms of the element that it stands for.
constexpr std::array<Word, 4> value_forms(Field field, const std::array<Word, word_bits>& polynomials, Element point) {
    std::array<Element, 16> times_point{};
    for (Element i = 0; i < 16; ++i) times_point[i] = product(gf2_4, i, point);
    std::array<Word, 4> forms{};
    for (std::size_t i = 0; i < field.bits; ++i) {
        Element value = 0;
        for (std::size_t b = field.bits / 4; b-- > 0;) value = times_point[value] ^ ((polynomials[i] >> (4 * b)) & 15);
        for (std::size_t bit = 0; bit < 4; ++bit) forms[bit] |= ((value >> bit) & 1) << i;
    }
    return forms;
}

}  // namespace over_gf16

/// Known at compile time, so that a GPU applies them as bare XORs.
template <class F>
inline constexpr auto bilinear_forms = [] {
    std::array<Element, bilinear_rank(F::bits)> forms{1};
    if constexpr (F::field == Gf2To7Ring::field) {  // NOLINT(bugprone-branch-clone): both are empty for GF(2).
        // This field holds no GF(16), and Karatsuba's third level takes as many ANDs: the low half, the high one and
        // their sum.
        std::size_t next = 0;
        for (const Word half : {0x01, 0x10, 0x11}) {
            for (const Word form : karatsuba_forms({half, half << 1, half << 2, half << 3})) forms[next++] = form;
        }
    } else if constexpr (F::bits > 1) {
        const auto polynomials = over_gf16::coordinates(F::field);
        for (Element point = 0; point < forms.size() / forms_per_point; ++point) {
            const auto nine = karatsuba_forms(over_gf16::value_forms(F::field, polynomials, point));
            for (std::size_t i = 0; i < forms_per_point; ++i) forms[point * forms_per_point + i] = nine[i];
        }
    }
    return forms;
}();

/// The field is one of quad_fields, or Gf2To7Ring.
BilinearScheme derive_bilinear_scheme(Field field);

}  // namespace quadlab
