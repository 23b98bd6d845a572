// The definitions, written to be read. They share no arithmetic with the methods that are checked against them.
#pragma once

#include "kernels/api/method.hpp"

namespace quadlab {

extern const Method mul_reference;
extern const Method quad_reference;

namespace reference {

/// The product of two polynomials over GF(2), of degree below field.bits.
constexpr std::uint64_t polynomial_product(Field field, std::uint64_t a, std::uint64_t b) {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < field.bits; ++i) sum ^= (a << i) * ((b >> i) & 1);
    return sum;
}

/// Long division by the modulus.
constexpr Element remainder(Field field, std::uint64_t polynomial) {
    for (std::size_t shift = field.bits; shift-- > 0;) {
        polynomial ^= (field.modulus << shift) * ((polynomial >> (field.bits + shift)) & 1);
    }
    return static_cast<Element>(polynomial);
}

constexpr Element multiply(Field field, Element a, Element b) {
    return remainder(field, polynomial_product(field, a, b));
}

}  // namespace reference
}  // namespace quadlab
