// A field product as few ANDs between linear forms of its operands.
#pragma once

#include <vector>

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
constexpr std::array<Word, forms_per_point> karatsuba_forms(const std::array<Word, 4>& v) {
    return {v[0], v[1], v[2], v[3], v[0] ^ v[1], v[2] ^ v[3], v[0] ^ v[2], v[1] ^ v[3], v[0] ^ v[1] ^ v[2] ^ v[3]};
}

/// The field is GF(2), or its degree is a multiple of 4.
BilinearScheme derive_bilinear_scheme(Field field);

}  // namespace quadlab
