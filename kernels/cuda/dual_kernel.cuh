// One stream over GF(2^32) in one long launch, where a block evaluates whole polynomials as Σ xᵢ · tᵢ, with
// tᵢ = lᵢ + Σ aᵢⱼ · xⱼ. No monomial is formed, and the blocks meet at no barrier: each waits for the values alone.
//
// An element x travels as its sequence, whose bit k is the top bit of x · Xᵏ. The 32 bits from bit k on are a window.
// The top bit of a · x · Xᵏ is then the parity of a AND that window, so 1-bit tensor cores give window 0 of every tᵢ.
// Bit k of window 0 is the coordinate at the quotient of the modulus by Xᵏ⁺¹, so xᵢ · tᵢ is a sum of windows of xᵢ.
#pragma once

#include "kernels/cuda/warp.cuh"
#include "kernels/field/basis.hpp"
#include "kernels/field/bitslice.hpp"

namespace quadlab::cuda::dual {

/// A sequence has 63 bits. The last bit of its word says that it has been written.
using Sequence = std::uint64_t;
inline constexpr Sequence is_written = Sequence{1} << 63;

constexpr Sequence sequence_of(Element x) {
    Sequence sequence = is_written;
    for (unsigned k = 0; k < 63; ++k, x = times_x(gf2_32, x)) sequence |= Sequence{x >> 31} << k;
    return sequence;
}

constexpr Word window(Sequence sequence, unsigned k) { return static_cast<Word>(sequence >> k); }

constexpr Element element_of(Sequence sequence) {
    Element x = 0;
    QUADLAB_UNROLL
    for (unsigned k = 0; k < word_bits; ++k)
        x ^= static_cast<Element>(Gf2To32::modulus >> (k + 1)) & spread(window(sequence, k));
    return x;
}

/// Window 0 of x times the quotient of the modulus by Xᵏ⁺¹.
constexpr Word times_quotient(Sequence x, unsigned k) {
    Word sum = 0;
    QUADLAB_UNROLL
    for (unsigned tap = 1; tap <= word_bits; ++tap) {
        if (((Gf2To32::modulus >> tap) & 1) != 0 && k < tap) sum ^= window(x, tap - 1 - k);
    }
    return sum;
}

/// Variables lie in groups of eight. A warp takes the i of one group, and the j of that group and of the next ones,
/// which wrap around. Half a turn reaches every pair, and is padded to whole strides.
inline constexpr unsigned group_variables = 8;
inline constexpr unsigned stride_groups = 5;
inline constexpr unsigned max_warps = 16;

/// Lane 4g + t holds the coefficients of variable g of its group with variables 2t and 2t + 1 of another.
struct alignas(8) Pair {
    std::array<Word, 2> words;
};

struct Tables {
    unsigned variables, polynomials;
    unsigned groups;
    /// The groups of j that a group of i meets.
    unsigned partners;
    /// Indexed by polynomial, group, partner and lane.
    const Pair* quadratic;
    /// Window 0 of each lᵢ, indexed by polynomial and variable.
    const Pair* linear;
    /// Window 0 of each constant.
    const Word* constants;

    /// The state lies in shared memory twice over, with room for the padding, so that no index wraps.
    constexpr std::size_t shared_bytes() const {
        return (2 * groups + stride_groups) * group_variables * sizeof(Sequence);
    }
};

struct alignas(16) Neighbours {
    std::array<Sequence, 2> sequences;
};

using Stride = std::array<Pair, stride_groups>;

/// What a lane first needs of a row, which is one group of one polynomial. It is loaded while the state is awaited.
struct Opening {
    Pair linear;
    Stride quadratic;
};

__device__ inline Stride load_stride(const Tables& tables, unsigned row, unsigned first) {
    const Pair* const pairs = tables.quadratic + (row * tables.partners + first) * warp_size + threadIdx.x % warp_size;
    Stride stride;
    QUADLAB_UNROLL
    for (unsigned i = 0; i < stride_groups; ++i) stride[i] = pairs[std::size_t{i} * warp_size];
    return stride;
}

__device__ inline Opening load_opening(const Tables& tables, unsigned row) {
    return {tables.linear[row * 4 + threadIdx.x % 4], load_stride(tables, row, 0)};
}

/// Count 2r + c of a half is bit g + 8r + 16 * half of window 0 of t, for variable 2t + c.
using Counts = std::array<std::array<Word, 4>, 2>;

__device__ inline void add_stride(Counts& counts, const Stride& coefficients, const Neighbours* x) {
    QUADLAB_UNROLL
    for (unsigned i = 0; i < stride_groups; ++i) {
        const auto [even, odd] = x[std::size_t{i} * 4].sequences;
        QUADLAB_UNROLL
        for (unsigned half = 0; half < 2; ++half) {
            const unsigned k = threadIdx.x % warp_size / 4 + 16 * half;
            bit_mma(counts[half], {window(even, k), window(even, k + 8), window(odd, k), window(odd, k + 8)},
                    coefficients[i].words);
        }
    }
}

/// A lane's part of window 0 of Σ xᵢ · tᵢ over one row. `x` is at variables 2t and 2t + 1 of the row's group.
__device__ inline Word sum_row(const Tables& tables, unsigned row, const Opening& opening, const Neighbours* x) {
    const unsigned g = threadIdx.x % warp_size / 4;
    Counts counts;
    QUADLAB_UNROLL
    for (unsigned i = 0; i < 8; ++i) counts[i / 4][i % 4] = opening.linear.words[i % 2] >> (g + i / 2 * 8);
    const Neighbours own = *x;
    std::array<Word, 8> products;
    QUADLAB_UNROLL
    for (unsigned i = 0; i < 8; ++i) products[i] = times_quotient(own.sequences[i % 2], g + i / 2 * 8);

    add_stride(counts, opening.quadratic, x);
    for (unsigned first = stride_groups; first < tables.partners; first += stride_groups)
        add_stride(counts, load_stride(tables, row, first), x + std::size_t{first} * 4);
    Word sum = 0;
    QUADLAB_UNROLL
    for (unsigned i = 0; i < 8; ++i) sum ^= (counts[i / 4][i % 4] & 1) * products[i];
    return sum;
}

/// Waits until other blocks have written a state, and brings it to shared memory.
__device__ inline void receive(const Tables& tables, const Sequence* state, Sequence* x) {
    for (unsigned i = threadIdx.x; i < tables.variables; i += blockDim.x) {
        Sequence sequence = 0;
        while ((sequence & is_written) == 0) sequence = load_shared_by_blocks(state + i);
        x[i] = x[i + tables.groups * group_variables] = sequence;
    }
    __syncthreads();
}

/// values[step][polynomial] starts as zeros. Each step's first values are the next one's state.
__global__ void __launch_bounds__(max_warps* warp_size, 1)
    run_stream(const Tables tables, const Sequence* state, Sequence* values, unsigned steps) {
    // Polynomials take turns with two sets of sums, so one barrier is enough for each.
    __shared__ std::array<std::array<Word, max_warps>, 2> sums;
    const auto* const x = reinterpret_cast<const Neighbours*>(shared_memory());
    const unsigned lane = threadIdx.x % warp_size;
    const unsigned warp = threadIdx.x / warp_size;
    const unsigned warps = blockDim.x / warp_size;
    // Bit 32 + lane of a sequence is the parity of window 0 AND X³²⁺ˡᵃⁿᵉ.
    const Element extension = power(Gf2To32::field, 2, word_bits + lane);
    unsigned turn = 0;
    for (unsigned step = 0; step < steps; ++step, state = values, values += tables.polynomials) {
        for (unsigned polynomial = blockIdx.x; polynomial < tables.polynomials; polynomial += gridDim.x, turn ^= 1) {
            const unsigned first_row = polynomial * tables.groups;
            const Word constant = tables.constants[polynomial];
            const Opening opening = load_opening(tables, first_row + warp);
            if (polynomial == blockIdx.x) receive(tables, state, reinterpret_cast<Sequence*>(shared_memory()));
            Word sum = sum_row(tables, first_row + warp, opening, x + warp * 4 + lane % 4);
            for (unsigned group = warp + warps; group < tables.groups; group += warps)
                sum ^= sum_row(tables, first_row + group, load_opening(tables, first_row + group),
                               x + group * 4 + lane % 4);
            sum = sum_over_warp(sum);
            if (lane == 0) sums[turn][warp] = sum;
            __syncthreads();
            if (warp != 0) continue;
            const Word low = constant ^ sum_over_warp(lane < warps ? sums[turn][lane] : 0);
            const Word high = __ballot_sync(whole_warp, __popc(low & extension) & 1);
            if (lane == 0) store_shared_by_blocks(values + polynomial, is_written | Sequence{high} << word_bits | low);
        }
    }
}

/// values[step][polynomial] -> outputs[step][word], and the last step's first values -> state.
__global__ void deliver_values(Shape shape, std::size_t steps, const Sequence* values, Sequence* state, Word* outputs) {
    const std::size_t i = global_thread();
    if (i < shape.variables && i < shape.polynomials) state[i] = values[(steps - 1) * shape.polynomials + i];
    if (const std::size_t words = shape.output_words(); i < steps * words)
        outputs[i] = element_of(values[i / words * shape.polynomials + shape.variables + i % words]);
}

}  // namespace quadlab::cuda::dual
