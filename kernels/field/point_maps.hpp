// The fixed linear maps between elements and their values at the points of a BilinearScheme, known at compile time.
//
// An element of GF(2^4d) is a polynomial of degree below d over GF(16), and a product has degree up to 2d - 2. Before a
// product can be multiplied again, its degree must be reduced. Montgomery's method does that most cheaply. With M the
// polynomial that vanishes at the first d - 1 points, it gives the product divided by M. A value of that quotient at
// one of the last d points depends on the product's values at the first d - 1 points and at that one point alone.
#pragma once

#include "kernels/field/bilinear.hpp"

namespace quadlab {

/// Bit i of row r says whether output r includes input i.
template <std::size_t Outputs>
using BitRows = std::array<std::uint64_t, Outputs>;

/// The outputs of the constant matrix `Rows`. The XORs of each four inputs are formed once, for all outputs.
template <const auto& Rows, std::size_t Inputs, class Plane>
constexpr void apply_rows(const Plane* inputs, Plane* outputs) {
    std::array<std::array<Plane, 16>, Inputs / 4> sums;
    QUADLAB_UNROLL
    for (std::size_t group = 0; group < sums.size(); ++group) {
        sums[group][0] = Plane{};
        QUADLAB_UNROLL
        for (unsigned choice = 1; choice < 16; ++choice) {
            sums[group][choice] = sums[group][choice & (choice - 1)] ^ inputs[4 * group + std::countr_zero(choice)];
        }
    }
    QUADLAB_UNROLL
    for (std::size_t row = 0; row < Rows.size(); ++row) {
        Plane sum{};
        QUADLAB_UNROLL
        for (std::size_t group = 0; group < sums.size(); ++group) sum ^= sums[group][(Rows[row] >> (4 * group)) & 15];
        outputs[row] = sum;
    }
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
        for (Element point = 0; point < roots; ++point) m = product(F::field, m, 2 ^ embedded(point));
        return m;
    }

    /// Lagrange's interpolation from the points that start at `first`, times `factor`: the element that each input bit
    /// adds. Output r is the parity of that element AND forms[r].
    template <std::size_t Outputs>
    static constexpr BitRows<Outputs> interpolation(Element first, Element factor, const std::uint64_t* forms) {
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
                for (std::size_t r = 0; r < Outputs; ++r) {
                    const std::uint64_t parity = std::popcount(element & (forms ? forms[r] : 1ULL << r)) & 1;
                    rows[r] |= parity << (4 * (point - first) + bit);
                }
            }
        }
        return rows;
    }

public:
    /// From a product's values at all points to those of the product over M at the last d points.
    static constexpr auto reduction =
        interpolation<F::bits>(0, power(F::field, vanishing(), F::field.order() - 2), &evaluation[4 * roots]);
    /// From an element's values at the last d points to those at the others.
    static constexpr auto extension = interpolation<4 * roots>(roots, 1, evaluation.data());
    /// From a product's values at all points to the product times M, as an element.
    static constexpr auto restoration = interpolation<F::bits>(0, vanishing(), nullptr);
};

}  // namespace quadlab
