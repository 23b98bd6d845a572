// A system of quadratic polynomials.
#pragma once

#include <vector>

#include "kernels/field/packing.hpp"

namespace quadlab {

/// The size of a system whose first `variables` values are the next state, and whose other values are output.
struct Shape {
    Field field;
    std::size_t variables = 0;
    std::size_t polynomials = 0;

    constexpr std::size_t terms() const { return (variables + 1) * (variables + 2) / 2; }
    constexpr std::size_t state_bits() const { return variables * field.bits; }
    constexpr std::size_t output_bits() const { return (polynomials - variables) * field.bits; }
    constexpr std::size_t state_words() const { return divide_up(state_bits(), word_bits); }
    constexpr std::size_t output_words() const { return divide_up(output_bits(), word_bits); }
};

/// The term x_i x_j with i <= j. With a last variable x_n = 1, counting from 0, this covers the linear terms and the
/// constant too, and next() walks them in the order of the coefficients.
struct Term {
    std::uint16_t i = 0;
    std::uint16_t j = 0;

    constexpr void next() {
        if (i++ == j) i = 0, ++j;
    }
};

struct System {
    Shape shape;
    /// One packed vector, polynomial after polynomial.
    std::vector<Word> coefficients;

    /// Zero beyond the last polynomial or term, so that methods can pad their tables.
    Element coefficient(std::size_t polynomial, std::size_t term) const {
        if (polynomial >= shape.polynomials || term >= shape.terms()) return 0;
        return read_element(shape.field, coefficients, polynomial * shape.terms() + term);
    }
};

}  // namespace quadlab
