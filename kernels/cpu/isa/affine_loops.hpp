// AffineLoops for any register width, under the rule at the top of carryless_loops.hpp.
#pragma once

#include <cstring>

#include "kernels/cpu/affine.hpp"

namespace quadlab::cpu {

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array would export inline functions.
/// Isa gives the vector type Quads, and affine(bytes, matrices).
template <class Isa>
class AffineOn {
public:
    static constexpr AffineLoops loops(const char* name) {
        return {name, accumulate, spin, chains * 64 * sizeof(Quads)};
    }

private:
    using Quads = typename Isa::Quads;
    static constexpr std::size_t unit = AffineLoops::unit;
    static constexpr std::size_t band_bytes = AffineLoops::band_bytes;
    static constexpr std::size_t secret_bands = AffineLoops::secret_bands;
    /// The registers of each band of sums that a tile holds.
    static constexpr std::size_t width = 4;
    /// Independent products, enough to hide the instruction's latency.
    static constexpr std::size_t chains = 12;

    template <class T>
    static T load(const void* from) {
        T value;
        std::memcpy(&value, from, sizeof value);
        return value;
    }

    static void accumulate_tile(const std::uint8_t* matrices, const std::byte* secret, std::size_t stride,
                                std::byte* sums) {
        Quads tile[unit * width] = {};
#pragma GCC unroll 2  // With AVX-512, one instruction adds two products.
        for (std::size_t g = 0; g < secret_bands; ++g, secret += stride) {
#pragma GCC unroll 8
            for (std::size_t i = 0; i < unit * width; ++i) {
                const Quads matrix = Quads{} ^ load<std::uint64_t>(matrices + 8 * (i % unit * secret_bands + g));
                tile[i] ^= Isa::affine(load<Quads>(secret + i / unit * sizeof(Quads)), matrix);
            }
        }
#pragma GCC unroll 8
        for (std::size_t i = 0; i < unit * width; ++i) {
            std::byte* const place = sums + i % unit * band_bytes + i / unit * sizeof(Quads);
            const Quads sum = load<Quads>(place) ^ tile[i];
            std::memcpy(place, &sum, sizeof sum);
        }
    }

    static void accumulate(const std::uint8_t* matrices, const std::byte* secret, std::size_t stride, std::byte* sums,
                           std::size_t sum_bands) {
        for (std::size_t s = 0; s < sum_bands; s += unit) {
            for (std::size_t byte = 0; byte < band_bytes; byte += width * sizeof(Quads)) {
                accumulate_tile(matrices + 8 * s * secret_bands, secret + byte, stride, sums + s * band_bytes + byte);
            }
        }
    }

    static std::uint64_t spin(std::uint64_t seed, std::size_t rounds) {
        const Quads matrix = Quads{} ^ seed;
        Quads values[chains];
        for (Quads& value : values) value = Quads{} ^ ++seed;
        for (std::size_t round = 0; round < rounds; ++round) {
#pragma GCC unroll 16
            for (Quads& value : values) value = Isa::affine(value, matrix);
        }
        for (const Quads& value : values) seed ^= value[0];
        return seed;
    }
};
// NOLINTEND(modernize-avoid-c-arrays)

}  // namespace quadlab::cpu
