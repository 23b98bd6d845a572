// The three launches of a step of Tanaka, Yasuda and Sakurai's pipeline: monomials, terms, and sums.
//
// A thread takes one slot of a TermLayout. Neighbouring threads read neighbouring words of every table, so their loads
// coalesce. The slots are padded to whole warps, and each warp adds up its 32 terms as a tree.
#pragma once

#include "kernels/cuda/multipliers.cuh"
#include "kernels/cuda/warp.cuh"

namespace quadlab::cuda::pipeline {

inline constexpr unsigned warp = warp_size;
inline constexpr unsigned block_threads = 4 * warp;

/// What a step reads and writes on the card. Every element is in the multiplication's basis.
struct View {
    unsigned variables, polynomials, monomial_count, patterns, slots;
    const Term* terms;
    const std::uint16_t* kept;
    /// A row of `slots` for each polynomial. Sliced, row 32 g + b holds bit b of polynomials 32 g to 32 g + 31.
    const Word* coefficients;
    Element* x;
    Element* monomials;
    /// For each polynomial, the sum of each warp.
    Element* partial_sums;
};

__device__ inline unsigned thread_slot() { return blockIdx.x * blockDim.x + threadIdx.x; }

/// Lane b gets the sum of plane b. At each level a lane hands half of its planes to its partner.
template <std::size_t Count>
__device__ Word sum_planes_over_warp(const std::array<Word, Count>& planes) {
    if constexpr (Count == 1) {
        return planes[0];
    } else {
        constexpr int half = Count / 2;
        const Word upper = spread(threadIdx.x / half);
        std::array<Word, half> sums;
        QUADLAB_UNROLL
        for (int i = 0; i < half; ++i) {
            const Word swap = (planes[i] ^ planes[i + half]) & upper;
            sums[i] = planes[i] ^ swap ^ __shfl_xor_sync(whole_warp, planes[i + half] ^ swap, half);
        }
        return sum_planes_over_warp(sums);
    }
}

/// The transposition of bitslice.hpp, with one row in each lane.
__device__ inline Word transpose_over_warp(Word row) {
    QUADLAB_UNROLL
    for (int half = warp / 2; half > 0; half /= 2) {
        const Word low_halves = ~Word{0} / ((Word{1} << half) + 1);
        const Word other = __shfl_xor_sync(whole_warp, row, half);
        row = (threadIdx.x & half) != 0 ? (row & ~low_halves) | ((other >> half) & low_halves)
                                        : (row & low_halves) | ((other & low_halves) << half);
    }
    return row;
}

template <class Product>
__global__ void __launch_bounds__(block_threads)
    list_monomials(const __grid_constant__ Product product, const typename Product::Entry* __restrict__ table,
                   View view) {
    const unsigned t = thread_slot();
    if (t >= view.monomial_count) return;
    const Term term = view.terms[t];
    view.monomials[t] = product(table, view.x[term.i], view.x[term.j]);
}

/// blockIdx.y is the polynomial.
template <class Product>
__global__ void __launch_bounds__(block_threads)
    multiply_terms(const __grid_constant__ Product product, const typename Product::Entry* __restrict__ table,
                   View view) {
    const unsigned slot = thread_slot();
    if (slot >= view.slots) return;
    const unsigned place = blockIdx.y * view.slots + slot;
    const Element monomial = view.monomials[view.kept[blockIdx.y % view.patterns * view.slots + slot]];
    const Element sum = sum_over_warp(product(table, view.coefficients[place], monomial));
    if (slot % warp == 0) view.partial_sums[place / warp] = sum;
}

/// blockIdx.y is a band of 32 polynomials. A block is one warp, so that the few threads spread over the whole card.
template <class Product>
__global__ void __launch_bounds__(warp) multiply_sliced_terms(View view) {
    const unsigned slot = thread_slot();
    const unsigned first_row = blockIdx.y * warp;
    Planes<Word> monomials;
    unsigned pattern = first_row % view.patterns;
    QUADLAB_UNROLL
    for (unsigned i = 0; i < warp; ++i) {
        monomials[i] = view.monomials[view.kept[pattern * view.slots + slot]];
        pattern = pattern + 1 == view.patterns ? 0 : pattern + 1;
    }
    transpose(monomials);
    Planes<Word> coefficients;
    QUADLAB_UNROLL
    for (unsigned i = 0; i < warp; ++i) coefficients[i] = view.coefficients[(first_row + i) * view.slots + slot];
    const Element sum = transpose_over_warp(sum_planes_over_warp(Product::multiply(coefficients, monomials)));
    view.partial_sums[(first_row + threadIdx.x) * gridDim.x + blockIdx.x] = sum;
}

}  // namespace quadlab::cuda::pipeline
