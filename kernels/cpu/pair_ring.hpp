// Two elements of GF(2^32) in one 64-bit polynomial, so that one carry-less multiplication forms two products.
#pragma once

#include "kernels/cpu/carryless.hpp"

namespace quadlab::cpu {

/// Let f be the field's modulus and f* its reciprocal. By the Chinese remainder theorem, p -> (p(x), p(1/x)) is an
/// isomorphism from GF(2)[x] / (f f*) to pairs of elements. A pair is written as first | second << 32.
class PairRing {
public:
    static const PairRing& instance();

    Ring64 ring() const { return ring_; }

    /// The polynomial of a pair, by table look-up: for public values only.
    std::uint64_t from_public_pair(Element first, Element second) const {
        std::uint64_t sum = 0;
        for (std::size_t i = 0; i < 4; ++i) {
            sum ^= byte_images_[i][(first >> (8 * i)) & 255] ^ byte_images_[4 + i][(second >> (8 * i)) & 255];
        }
        return sum;
    }

    /// The polynomial of (x, x), in constant time.
    std::uint64_t from_element(Element x) const { return apply(twin_images_, x); }

    /// In constant time.
    std::uint64_t to_pair(std::uint64_t polynomial) const { return apply(pair_images_, polynomial); }

private:
    PairRing();

    template <std::size_t N>
    static std::uint64_t apply(const std::array<std::uint64_t, N>& images, std::uint64_t bits) {
        std::uint64_t sum = 0;
        for (std::uint64_t i = 0; i < N; ++i) sum ^= images[i] & spread(bits >> i);
        return sum;
    }

    Ring64 ring_{};
    std::array<std::uint64_t, 64> pair_images_{};
    std::array<std::uint64_t, 32> twin_images_{};
    std::array<std::array<std::uint64_t, 256>, 8> byte_images_{};
};

}  // namespace quadlab::cpu
