// The fixed linear maps between elements and their values at the points of a BilinearScheme, known at compile time.
//
// An element of GF(2^4d) is a polynomial of degree below d over GF(16), and a product has degree up to 2d - 2. Before a
// product can be multiplied again, its degree must be reduced. Montgomery's method does that most cheaply. With M the
// polynomial that vanishes at the first d - 1 points, it gives the product divided by M. A value of that quotient at
// one of the last d points depends on the product's values at the first d - 1 points and at that one point alone.
#pragma once

#include <span>

#include "kernels/field/bilinear.hpp"

namespace quadlab {

/// Bit i of row r says whether output r includes input i.
template <std::size_t Outputs>
using BitRows = std::array<std::uint64_t, Outputs>;

/// The outputs of the constant matrix `Rows`. The XORs of each four inputs are formed once, for all outputs.
/// The loops avoid std::countr_zero(), which nvcc accepts in device code and then compiles to nothing.
template <const auto& Rows, std::size_t Inputs, class Plane>
constexpr void apply_rows(const Plane* inputs, Plane* outputs) {
    constexpr auto rows = Rows;  // Device code may read a copy only.
    std::array<std::array<Plane, 16>, Inputs / 4> sums;
    QUADLAB_UNROLL
    for (std::size_t group = 0; group < sums.size(); ++group) {
        sums[group][0] = Plane{};
        QUADLAB_UNROLL
        for (unsigned bit = 0; bit < 4; ++bit) {
            QUADLAB_UNROLL
            for (unsigned lower = 0; lower < 8; ++lower) {
                if (lower >> bit == 0) sums[group][1U << bit | lower] = sums[group][lower] ^ inputs[4 * group + bit];
            }
        }
    }
    QUADLAB_UNROLL
    for (std::size_t row = 0; row < rows.size(); ++row) {
        Plane sum{};
        QUADLAB_UNROLL
        for (std::size_t group = 0; group < sums.size(); ++group) sum ^= sums[group][(rows[row] >> (4 * group)) & 15];
        outputs[row] = sum;
    }
}

/// Karatsuba's product, from those of the low halves, of the high halves and of their sums.
template <class Plane, std::size_t N>
constexpr std::array<Plane, 2 * N + 1> join(const std::array<Plane, N>& low, const std::array<Plane, N>& high,
                                            const std::array<Plane, N>& mixed) {
    std::array<Plane, 2 * N + 1> wide{};
    QUADLAB_UNROLL
    for (std::size_t i = 0; i < N; ++i) {
        wide[i] ^= low[i];
        wide[(N + 1) / 2 + i] ^= low[i] ^ high[i] ^ mixed[i];
        wide[N + 1 + i] ^= high[i];
    }
    return wide;
}

/// The product of two polynomials of four bits, from the ANDs of their karatsuba_forms().
template <class Plane>
constexpr std::array<Plane, 7> unfold(const std::array<Plane, forms_per_point>& ands) {
    const auto pair = [&](std::size_t low, std::size_t high, std::size_t mixed) {
        return join<Plane, 1>({ands[low]}, {ands[high]}, {ands[mixed]});
    };
    return join(pair(0, 1, 4), pair(2, 3, 5), pair(6, 7, 8));
}

/// The four bits of the value at point p are the inputs or outputs 4p to 4p + 3.
template <class F>
struct PointMaps {
    static constexpr std::size_t points = bilinear_rank(F::bits) / forms_per_point;
    /// The points at which M vanishes.
    static constexpr std::size_t roots = points / 2;

    /// From an element to its values at all points.
    static constexpr auto evaluation = [] {
        BitRows<4 * points> rows{};
        for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = bilinear_forms<F>[i / 4 * forms_per_point + i % 4];
        return rows;
    }();

private:
    static constexpr Element omega = over_gf16::generator(F::field);

    static constexpr Element embedded(Element value) {
        Element sum = 0;
        for (std::size_t bit = 4; bit-- > 0;) sum = product(F::field, sum, omega) ^ ((value >> bit) & 1);
        return sum;
    }

    static constexpr Element vanishing() {
        Element m = 1;
        for (Element point = 0; point != roots; ++point) m = product(F::field, m, 2 ^ embedded(point));
        return m;
    }

    /// Lagrange's interpolation from the points that start at `first`, times `factor`: the element that each input bit
    /// adds. Output r is the parity of that element AND forms[r], or its bit r if there are no forms.
    template <std::size_t Outputs>
    static constexpr BitRows<Outputs> interpolation(Element first, Element factor,
                                                    std::span<const std::uint64_t> forms) {
        BitRows<Outputs> rows{};
        for (Element point = first; point < points; ++point) {
            Element numerator = factor;
            Element denominator = 1;
            for (Element other = first; other < points; ++other) {
                if (other == point) continue;
                numerator = product(F::field, numerator, 2 ^ embedded(other));
                denominator = product(gf2_4, denominator, point ^ other);
            }
            Element element = product(F::field, numerator, embedded(power(gf2_4, denominator, 14)));
            for (std::size_t bit = 0; bit < 4; ++bit, element = product(F::field, element, omega)) {
                for (std::size_t r = 0; r != Outputs; ++r) {
                    const std::uint64_t parity = std::popcount(element & (forms.empty() ? 1ULL << r : forms[r])) & 1;
                    rows[r] |= parity << (4 * (point - first) + bit);
                }
            }
        }
        return rows;
    }

public:
    /// From a product's values at all points to those of the product over M at the last d points.
    static constexpr auto reduction = interpolation<F::bits>(0, power(F::field, vanishing(), F::field.order() - 2),
                                                             std::span(evaluation).last(F::bits));
    /// From an element's values at the last d points to those at the others.
    static constexpr auto extension = interpolation<4 * roots>(roots, 1, evaluation);
    /// From a product's values at all points to the product times M, as an element.
    static constexpr auto restoration = interpolation<F::bits>(0, vanishing(), {});

    /// From a product's values at all points to those of the product over M, which may be multiplied again.
    template <class Plane>
    static constexpr std::array<Plane, 4 * points> reduced(const std::array<Plane, 4 * points>& product) {
        if constexpr (points == 1) {
            return product;
        } else {
            std::array<Plane, 4 * points> value;
            apply_rows<reduction, 4 * points>(product.data(), &value[4 * roots]);
            apply_rows<extension, F::bits>(&value[4 * roots], value.data());
            return value;
        }
    }
};

}  // namespace quadlab
