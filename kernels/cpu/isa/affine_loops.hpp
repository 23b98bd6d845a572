// AffineLoops for any register width, under the rule at the top of carryless_loops.hpp.
#pragma once

#include <cstring>

#include "kernels/cpu/affine.hpp"

namespace quadlab::cpu {

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array would export inline functions.
/// Isa gives the vector type Quads, affine(bytes, matrices), and add(a, b, c).
template <class Isa>
class AffineOn {
public:
    static constexpr AffineLoops loops(const char* name) {
        return {name, accumulate, spin, chains * 64 * sizeof(Quads)};
    }

private:
    using Quads = typename Isa::Quads;
    static constexpr std::size_t band_bytes = AffineLoops::band_bytes;
    static constexpr std::size_t secret_bands = AffineLoops::secret_bands;
    /// A tile holds `width` registers from each of `height` bands of sums. AVX-512 has twice as many registers.
    static constexpr std::size_t width = 4;
    static constexpr std::size_t height = sizeof(Quads) == 64 ? 4 : 2;
    /// Large systems' matrices come from beyond the second cache.
    static constexpr std::size_t prefetch_bytes = 2048;
    /// Independent products, enough to hide the instruction's latency.
    static constexpr std::size_t chains = 12;

    template <class T>
    static T load(const void* from) {
        T value;
        std::memcpy(&value, from, sizeof value);
        return value;
    }

    template <std::size_t Height>
    static void accumulate_tile(const std::uint8_t* matrices, const std::byte* secret, std::size_t stride,
                                std::byte* sums) {
        const auto place = [&](std::size_t i) { return sums + i / width * band_bytes + i % width * sizeof(Quads); };
        Quads tile[Height * width];
#pragma GCC unroll 16
        for (std::size_t i = 0; i < Height * width; ++i) tile[i] = load<Quads>(place(i));
        // With AVX-512, one instruction adds two products.
#pragma GCC unroll 1
        for (std::size_t g = 0; g < secret_bands; g += 2, secret += 2 * stride) {
            __builtin_prefetch(matrices + prefetch_bytes + 8 * Height * g);
#pragma GCC unroll 16
            for (std::size_t i = 0; i < Height * width; ++i) {
                const auto product = [&](std::size_t next) {
                    return Isa::affine(
                        load<Quads>(secret + next * stride + i % width * sizeof(Quads)),
                        Quads{} ^ load<std::uint64_t>(matrices + 8 * (i / width * secret_bands + g + next)));
                };
                tile[i] = Isa::add(tile[i], product(0), product(1));
            }
        }
#pragma GCC unroll 16
        for (std::size_t i = 0; i < Height * width; ++i) std::memcpy(place(i), &tile[i], sizeof(Quads));
    }

    static void accumulate(const std::uint8_t* matrices, const std::byte* secret, std::size_t stride, std::byte* sums,
                           std::size_t sum_bands) {
        for (std::size_t s = 0; s < sum_bands;) {
            const bool is_whole = s + height <= sum_bands;
            for (std::size_t byte = 0; byte < band_bytes; byte += width * sizeof(Quads)) {
                (is_whole ? accumulate_tile<height> : accumulate_tile<1>)(matrices + 8 * s * secret_bands,
                                                                          secret + byte, stride,
                                                                          sums + s * band_bytes + byte);
            }
            s += is_whole ? height : 1;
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
