// multiply_matrices() on 1-bit tensor cores, with the same arrays. They count the ANDs, and a count's low bit is the
// sum.
#pragma once

#include "kernels/cuda/bitmatrix_kernels.cuh"
#include "kernels/cuda/warp.cuh"

namespace quadlab::cuda::bitmatrix {

/// A warp takes a tile. The warps of a block take neighbouring ones, which meet in the first cache.
inline constexpr unsigned tensor_warps = 4;
static_assert(tile == 64 && depth == 8 && patch == 8, "A warp's eight groups of lanes each load eight neighbours.");

/// The same word of eight neighbouring streams or rows.
struct alignas(16) Octet {
    std::array<Word, 8> words;
};

/// Any stream may play any row of `a`, and any polynomial any column of `b`, so they are dealt out to suit wide loads:
/// in product (i, j), rows g and g + 8 are streams 8g + 2i and 8g + 2i + 1, and column g is polynomial 8g + j.
/// Lane 4g + t then ends with polynomials 16t to 16t + 15 of streams 8g to 8g + 7, which are whole bytes of `sums`.
/// The grid is (tiles / tensor_warps, forms).
static __global__ void __launch_bounds__(tensor_warps* warp_size)
    multiply_on_tensor_cores(Layout layout, const Word* __restrict__ coefficients, const Word* __restrict__ monomials,
                             std::uint8_t* sums) {
    const unsigned t = threadIdx.x % 4;
    const unsigned g = threadIdx.x % warp_size / 4;
    const auto warp = static_cast<unsigned>(global_thread() / warp_size);
    const unsigned row_tiles = layout.rows / tile;
    const std::size_t form = blockIdx.y;
    const std::size_t first_row = warp % row_tiles * tile;
    const std::size_t first_stream = warp / row_tiles * tile;
    if (first_stream >= layout.streams) return;

    std::array<std::array<Word, 4>, 4 * 8> counts{};
    for (std::size_t word = form * layout.words + t; word < (form + 1) * layout.words; word += depth) {
        std::array<Octet, 2> a;
        std::array<Octet, 2> b;
        QUADLAB_UNROLL
        for (unsigned half = 0; half < 2; ++half) {
            a[half] = reinterpret_cast<const Octet*>(monomials + (word + 4 * half) * layout.streams + first_stream)[g];
            b[half] = reinterpret_cast<const Octet*>(coefficients + (word + 4 * half) * layout.rows + first_row)[g];
        }
        QUADLAB_UNROLL
        for (unsigned k = 0; k < counts.size(); ++k) {
            const unsigned s = k / 8 * 2;
            bit_mma(counts[k], {a[0].words[s], a[0].words[s + 1], a[1].words[s], a[1].words[s + 1]},
                    {b[0].words[k % 8], b[1].words[k % 8]});
        }
    }

    QUADLAB_UNROLL
    for (unsigned column = 0; column < 2; ++column) {
        std::uint64_t bytes = 0;
        QUADLAB_UNROLL
        for (unsigned bit = 0; bit < 64; ++bit) {
            const unsigned stream = bit / 8;
            bytes |= std::uint64_t{counts[stream / 2 * 8 + bit % 8][stream % 2 * 2 + column] & 1} << bit;
        }
        const std::size_t octet = (form * layout.rows + first_row) / patch + 2 * t + column;
        reinterpret_cast<std::uint64_t*>(sums + octet * layout.streams + first_stream)[g] = bytes;
    }
}

}  // namespace quadlab::cuda::bitmatrix
