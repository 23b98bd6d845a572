// GF(2^32) as an extension of degree k = 32 / L of GF(2^L), whose own products are looked up.
// Coordinate i of an element fills bits iL upwards.
#pragma once

#include <bit>
#include <type_traits>

#include "kernels/field/representation.hpp"

namespace quadlab {

/// Y^k = tail over the base field, as Tanaka, Yasuda and Sakurai give it. They do not name the base fields: these are
/// moduli that make their polynomials primitive.
struct Tower {
    Field base;
    Element tail;
};

constexpr Tower tower_over(std::size_t base_bits) {
    switch (base_bits) {
        case 2: return {{2, 0x7}, 0b01'00'01'10};      // Y^3 + Y + X
        case 4: return {{4, 0x13}, 0x1012};            // Y^3 + Y + X
        case 8: return {{8, 0x11D}, 0x01'03'09};       // Y^2 + (X + 1) Y + X^3 + 1
        default: return {{16, 0x1100B}, 0x0001'2000};  // Y + X^13
    }
}

/// The basis X^j Y^i.
Basis tower_polynomial_basis(const Tower& tower);

/// The basis X^j alpha^(q^i), where q is the size of the base field and alpha has trace 1.
Basis tower_normal_basis(const Tower& tower);

/// Every product of the base field, at a << L | b.
std::vector<std::uint8_t> product_table(Field base);

/// The logarithm of each element of GF(2^16) to the base X, followed by the powers of X.
std::vector<std::uint16_t> logarithm_table(Field base);

/// What the two kinds of tower product share.
template <std::size_t L>
struct TowerBase {
    static constexpr std::size_t degree = 32 / L;
    static constexpr Element ones = (Element{1} << L) - 1;
    using Entry = std::conditional_t<L == 16, std::uint16_t, std::uint8_t>;

    static constexpr Element coordinate(Element a, std::size_t i) { return (a >> (i % degree * L)) & ones; }

    static constexpr Element base_product(const Entry* table, Element a, Element b) {
        if constexpr (L == 16) {
            const Element exponent = Element{table[a]} + table[b];
            const Element power = table[(1 << L) + (exponent & ones) + (exponent >> L)];  // X^(2^16) = X.
            return a == 0 || b == 0 ? 0 : power;
        } else {
            return table[a << L | b];
        }
    }

    static std::vector<Entry> base_table() {
        if constexpr (L == 16) {
            return logarithm_table(tower_over(L).base);
        } else {
            return product_table(tower_over(L).base);
        }
    }
};

/// The schoolbook product of two polynomials in Y, then its remainder.
template <std::size_t L>
struct TowerPolynomialProduct : TowerBase<L> {
    using Base = TowerBase<L>;

    static Representation<TowerPolynomialProduct> derive() {
        return {{}, tower_polynomial_basis(tower_over(L)), Base::base_table()};
    }

    constexpr Element operator()(const typename Base::Entry* table, Element a, Element b) const {
        constexpr std::size_t k = Base::degree;
        constexpr Element tail = tower_over(L).tail;
        // From the highest degree down, so that each coefficient is reduced as soon as it is complete.
        std::array<Element, 2 * k - 1> wide{};
        Element packed = 0;
        QUADLAB_UNROLL
        for (std::size_t done = 1; done < 2 * k; ++done) {
            const std::size_t top = 2 * k - 1 - done;
            QUADLAB_UNROLL
            for (std::size_t i = 0; i < k; ++i) {
                if (i > top || top - i >= k) continue;
                wide[top] ^= Base::base_product(table, Base::coordinate(a, i), Base::coordinate(b, top - i));
            }
            if (top < k) {
                packed |= wide[top] << (top * L);
                continue;
            }
            QUADLAB_UNROLL
            for (std::size_t i = 0; i < k; ++i) {
                const Element factor = Base::coordinate(tail, i);
                if (factor != 0)
                    wide[top - k + i] ^= factor == 1 ? wide[top] : Base::base_product(table, factor, wide[top]);
            }
        }
        return packed;
    }
};

/// The formula of normal.hpp, with k coordinates and factors s_ij from the base field.
template <std::size_t L>
struct TowerNormalProduct : TowerBase<L> {
    using Base = TowerBase<L>;
    static constexpr std::size_t k = Base::degree;

    /// factors[d - 1][i] is s_(i, i+d).
    std::array<std::array<typename Base::Entry, k>, k / 2> factors{};

    static Representation<TowerNormalProduct> derive() {
        const Basis basis = tower_normal_basis(tower_over(L));
        TowerNormalProduct result;
        for (std::size_t d = 1; d <= k / 2; ++d) {
            for (std::size_t i = 0; i < pairs_at_distance(d); ++i) {
                const Element pair = product(gf2_32, basis.leave.images[i * L], basis.leave.images[(i + d) % k * L]);
                result.factors[d - 1][i] = static_cast<typename Base::Entry>(basis.enter(pair) & Base::ones);
            }
        }
        return {result, basis, Base::base_table()};
    }

    constexpr Element operator()(const typename Base::Entry* table, Element a, Element b) const {
        Element sum = coordinate_products(table, a, b);
        for (std::size_t d = 1; d <= k / 2; ++d) {
            const Element shared = coordinate_products(table, a ^ rotate(a, d), b ^ rotate(b, d));
            for (std::size_t i = 0; i < pairs_at_distance(d); ++i) {
                const Element factor = factors[d - 1][i];
                if (factor == 0) continue;
                sum ^= rotate(
                    factor == 1 ? shared : coordinate_products(table, factor * (~Element{0} / Base::ones), shared), i);
            }
        }
        return sum;
    }

private:
    /// Half way round, i and i + d would name each pair twice.
    static constexpr std::size_t pairs_at_distance(std::size_t d) { return 2 * d == k ? d : k; }

    static constexpr Element rotate(Element a, std::size_t coordinates) {
        return std::rotr(a, static_cast<int>(coordinates * L));
    }

    static constexpr Element coordinate_products(const typename Base::Entry* table, Element a, Element b) {
        Element packed = 0;
        QUADLAB_UNROLL
        for (std::size_t t = 0; t < k; ++t)
            packed |= Base::base_product(table, Base::coordinate(a, t), Base::coordinate(b, t)) << (t * L);
        return packed;
    }
};

}  // namespace quadlab
