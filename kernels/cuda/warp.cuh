// What the threads of a warp do together.
#pragma once

#include <array>

#include "kernels/cuda/runtime.cuh"

namespace quadlab::cuda {

inline constexpr unsigned warp_size = 32;
inline constexpr unsigned whole_warp = 0xFFFFFFFF;

/// The products of two bits in one bit_mma().
inline constexpr std::size_t bit_mma_products = 16 * 8 * 256;

/// Adds the product of a 16 x 256 and a 256 x 8 bit matrix, over the integers. In the PTX manual's layout, lane 4g + t
/// holds words t and t + 4 of a row or column:
///     a: (row g, t), (row g + 8, t), (row g, t + 4), (row g + 8, t + 4);  b: (column g, t), (column g, t + 4);
///     sums: columns 2t and 2t + 1 of row g, then of row g + 8.
/// See Device::lacks_bit_tensors.
__device__ inline void bit_mma(std::array<Word, 4>& sums, const std::array<Word, 4>& a, const std::array<Word, 2>& b) {
#if !defined(__CUDACC__)
    host_bit_mma(sums.data(), a.data(), b.data());
#elif __CUDA_ARCH__ >= 800 && __CUDA_ARCH__ <= 900
    asm("mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
        "{%0,%1,%2,%3};"
        : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
#else
    __trap();
#endif
}

/// The XOR of all lanes' values, in every lane.
__device__ inline Word sum_over_warp(Word value) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    return __reduce_xor_sync(whole_warp, value);
#else
    for (int half = warp_size / 2; half > 0; half /= 2) value ^= __shfl_xor_sync(whole_warp, value, half);
    return value;
#endif
}

}  // namespace quadlab::cuda
