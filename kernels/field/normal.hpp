// GF(2^32) in a normal basis, the conjugates alpha^(2^i) of one element. Squaring is a rotation, so one formula gives
// every coordinate of a product. With indices modulo 32,
//     c_t = a_t b_t + the sum over i < j of s_ij (a_(i+t) + a_(j+t)) (b_(i+t) + b_(j+t)),
// where s_ij is coordinate 0 of the product of conjugates i and j. Pairs at the same distance share their products.
#pragma once

#include <bit>

#include "kernels/field/representation.hpp"

namespace quadlab {

/// The field has no optimal normal basis. This alpha gives the sparsest product: 361 terms, so 180 pairs.
inline constexpr Element normal_generator = 0xB39632CD;

constexpr Basis normal_basis() {
    LinearMap conjugates;
    for (std::size_t i = 0; i < 32; ++i) conjugates.images[i] = power(gf2_32, normal_generator, std::uint64_t{1} << i);
    return {inverse_of(conjugates), conjugates};
}

inline constexpr int max_pair_distance = 16;

/// Bit i of entry d is s_(i, i+d).
constexpr std::array<Word, max_pair_distance + 1> normal_pairs() {
    const Basis basis = normal_basis();
    const auto& conjugates = basis.leave.images;
    std::array<Word, max_pair_distance + 1> pairs{};
    for (std::size_t d = 1; d < pairs.size(); ++d) {
        // Half way round, i and i + d would name each pair twice.
        for (std::size_t i = 0; i < (d == max_pair_distance ? d : 32); ++i) {
            pairs[d] |= (basis.enter(product(gf2_32, conjugates[i], conjugates[(i + d) % 32])) & 1) << i;
        }
    }
    return pairs;
}

/// A scalar, which device code may read too.
template <int Distance>
inline constexpr Word pairs_at = normal_pairs()[Distance];

/// All 32 coordinates at once, in the bits of a word.
struct NormalProduct {
    using Entry = std::uint8_t;

    static Representation<NormalProduct> derive() { return {{}, normal_basis()}; }

    constexpr Element operator()(const Entry* /*table*/, Element a, Element b) const { return sum_from<1>(a, b); }

private:
    template <int Distance>
    static constexpr Element sum_from(Element a, Element b) {
        if constexpr (Distance > max_pair_distance) {
            return a & b;
        } else {
            const Element shared = (a ^ std::rotr(a, Distance)) & (b ^ std::rotr(b, Distance));
            Element sum = sum_from<Distance + 1>(a, b);
            QUADLAB_UNROLL
            for (int i = 0; i < 32; ++i) {
                if (((pairs_at<Distance> >> i) & 1) != 0) sum ^= std::rotr(shared, i);
            }
            return sum;
        }
    }
};

/// A rotation is now only a choice of plane.
struct SlicedNormalProduct {
    static std::optional<Basis> basis() { return normal_basis(); }

    template <class Plane>
    static constexpr Planes<Plane> multiply(const Planes<Plane>& a, const Planes<Plane>& b) {
        Planes<Plane> sum;
        QUADLAB_UNROLL
        for (std::size_t t = 0; t < 32; ++t) sum[t] = a[t] & b[t];
        add_from<1>(a, b, sum);
        return sum;
    }

private:
    template <int Distance, class Plane>
    static constexpr void add_from(const Planes<Plane>& a, const Planes<Plane>& b, Planes<Plane>& sum) {
        std::array<Plane, 64> shared;  // Twice over, so that no index wraps.
        QUADLAB_UNROLL
        for (std::size_t t = 0; t < 32; ++t) {
            shared[t] = shared[t + 32] = (a[t] ^ a[(t + Distance) % 32]) & (b[t] ^ b[(t + Distance) % 32]);
        }
        QUADLAB_UNROLL_ON_GPU
        for (std::size_t t = 0; t < 32; ++t) {
            Plane coordinate = sum[t];
            QUADLAB_UNROLL
            for (std::size_t i = 0; i < 32; ++i) {
                if (((pairs_at<Distance> >> i) & 1) != 0) coordinate ^= shared[i + t];
            }
            sum[t] = coordinate;
        }
        if constexpr (Distance < max_pair_distance) add_from<Distance + 1>(a, b, sum);
    }
};

}  // namespace quadlab
