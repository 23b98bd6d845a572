// A system of quadratic polynomials.
#pragma once

#include <algorithm>
#include <vector>

#include "kernels/field/packing.hpp"

namespace quadlab {

/// The terms of a quadratic polynomial, the constant included.
constexpr std::size_t count_terms(std::size_t variables) { return (variables + 1) * (variables + 2) / 2; }

/// The size of a system whose first `variables` values are the next state, and whose other values are output.
struct Shape {
    Field field;
    std::size_t variables = 0;
    std::size_t polynomials = 0;

    constexpr std::size_t terms() const { return count_terms(variables); }
    constexpr std::size_t coefficients() const { return terms() * polynomials; }
    constexpr std::size_t state_bits() const { return variables * field.bits; }
    constexpr std::size_t output_bits() const {
        return polynomials > variables ? (polynomials - variables) * field.bits : 0;
    }
    constexpr std::size_t state_words() const { return divide_up(state_bits(), word_bits); }
    constexpr std::size_t output_words() const { return divide_up(output_bits(), word_bits); }
    friend constexpr bool operator==(const Shape&, const Shape&) = default;
};

/// The term x_i x_j with i <= j. With a last variable x_n = 1, counting from 0, this covers the linear terms and the
/// constant too, and next() walks them in the order of the coefficients.
struct Term {
    std::uint16_t i = 0;
    std::uint16_t j = 0;

    static constexpr Term of(std::size_t a, std::size_t b) {
        return {static_cast<std::uint16_t>(a < b ? a : b), static_cast<std::uint16_t>(a < b ? b : a)};
    }

    /// The place of its coefficient.
    constexpr std::size_t index() const { return std::size_t{j} * (j + 1) / 2 + i; }

    constexpr void next() {
        if (i++ == j) i = 0, ++j;
    }
};

/// Tanaka, Yasuda and Sakurai's term reduction: each polynomial loses `dropped` of the variables, with all their terms.
struct Reduction {
    std::size_t variables = 0;
    std::size_t dropped = 0;

    /// Polynomials this far apart drop the same variables.
    constexpr std::size_t period() const {
        if (dropped == 0) return 1;
        return variables % dropped == 0 ? variables / dropped : variables;
    }

    /// The paper's formula (9), counting from 0. The last variable, which is always 1, stays.
    constexpr bool drops(std::size_t variable, std::size_t polynomial) const {
        if (dropped == 0 || variable == variables) return false;
        if (variables % dropped == 0) return (variable + polynomial + 1) % period() == 0;
        return (dropped * variable + polynomial) % variables >= variables - dropped;
    }
};

struct System {
    Shape shape;
    /// One packed vector, polynomial after polynomial.
    std::vector<Word> coefficients;
    /// The variables that each polynomial has lost by Reduction. Their coefficients are zero, so a method may skip
    /// them.
    std::size_t dropped = 0;

    Reduction reduction() const { return {shape.variables, dropped}; }

    /// Zero beyond the last polynomial or term, so that methods can pad their tables.
    Element coefficient(std::size_t polynomial, std::size_t term) const {
        if (polynomial >= shape.polynomials || term >= shape.terms()) return 0;
        return read_element(shape.field, coefficients, polynomial * shape.terms() + term);
    }

    /// The 32 bits of packed coefficients from `term` on, with the same zeros.
    Word coefficient_bits(std::size_t polynomial, std::size_t term) const {
        if (polynomial >= shape.polynomials || term >= shape.terms()) return 0;
        const std::size_t bit = (polynomial * shape.terms() + term) * shape.field.bits;
        const std::size_t word = bit / word_bits;
        const std::uint64_t next = word + 1 < coefficients.size() ? coefficients[word + 1] : 0;
        const std::size_t bits_left = (shape.terms() - term) * shape.field.bits;
        const std::uint64_t wanted = (std::uint64_t{1} << std::min(word_bits, bits_left)) - 1;
        return static_cast<Word>(((next << word_bits | coefficients[word]) >> (bit % word_bits)) & wanted);
    }
};

}  // namespace quadlab
