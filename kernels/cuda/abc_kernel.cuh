// AbcSolver's steps, with a block for each ciphertext and a thread for each equation. A word holds four elements.
#pragma once

#include "kernels/cuda/warp.cuh"
#include "kernels/field/bitslice.hpp"
#include "kernels/reference/scheme_plain.hpp"

namespace quadlab::cuda::abc {

inline constexpr unsigned threads = max_abc_size * max_abc_size;
/// The key's rows are padded to once, twice and three times this.
inline constexpr unsigned row_words = threads / sizeof(Word);
inline constexpr unsigned no_pivot = threads;

struct Key {
    unsigned size;
    const Word* forms;  ///< Those of [B | C].
    const Word* unmix;
    const Word* entries;
    const std::uint8_t* inverses;
    const std::uint8_t* square_roots;
};

struct Shared {
    /// Indexed by word and row, so that a warp's rows lie on different banks.
    std::array<std::array<Word, threads>, row_words> matrix;
    /// The pivot's row, divided by the pivot, times each power of x.
    alignas(16) std::array<std::array<Word, 8>, row_words> multiples;
    std::array<unsigned, threads / warp_size> votes;
    std::array<std::uint8_t, threads> pivot_of;
    std::array<Word, 2 * row_words> product;
    std::array<Word, 3 * row_words> entries;
    std::array<std::array<std::uint8_t, 2 * max_abc_size>, max_abc_size> kernel;
    std::array<std::uint8_t, threads> point;
    std::array<std::uint8_t, 2 * threads> own_product;

    constexpr Word element(unsigned row, unsigned column) const {
        return matrix[column / 4][row] >> (column % 4 * 8) & 255;
    }
};

constexpr Element times(Element a, Element b) { return product({Gf2To8::bits, Gf2To8::modulus}, a, b); }

constexpr Word byte_of(const Word* words, unsigned i) { return words[i / 4] >> (i % 4 * 8) & 255; }

/// Some words of a sum of multiples of rows, by Horner's rule over the bits of the factors.
template <unsigned Words>
__device__ std::array<Word, Words> combine(const Word* rows, unsigned stride, const std::uint8_t* factors,
                                           unsigned count) {
    std::array<std::array<Word, 8>, Words> sums{};
    for (unsigned i = 0; i < count; ++i) {
        const Word factor = factors[i];
        QUADLAB_UNROLL
        for (unsigned k = 0; k < 8 * Words; ++k)
            sums[k / 8][k % 8] ^= rows[i * stride + k / 8] & spread(factor >> (k % 8));
    }
    std::array<Word, Words> total{};
    QUADLAB_UNROLL
    for (unsigned k = 0; k < 8 * Words; ++k) total[k / 8] = bytes_times_x(total[k / 8]) ^ sums[k / 8][7 - k % 8];
    return total;
}

/// The first thread for which the condition holds, or `threads`. A barrier must part two calls.
__device__ inline unsigned first_where(Shared& shared, bool condition) {
    const unsigned vote = __ballot_sync(whole_warp, condition ? 1 : 0);
    if (threadIdx.x % warp_size == 0) shared.votes[threadIdx.x / warp_size] = vote;
    __syncthreads();
    const auto before_first = [](unsigned bits) { return static_cast<unsigned>(__popc(~bits & (bits - 1))); };
    return before_first(shared.votes[0]) + (shared.votes[0] == 0 ? before_first(shared.votes[1]) : 0);
}

/// Gauss-Jordan elimination, after which pivot_of gives each column's row. Returns the rank.
__device__ inline unsigned eliminate(Shared& shared, const Key& key, unsigned rows, unsigned columns) {
    const unsigned t = threadIdx.x;
    const unsigned words = (columns + 3) / 4;
    unsigned rank = 0;
    bool unused = t < rows;
    for (unsigned column = 0; column < columns; ++column) {
        const Word factor = t < rows ? shared.element(t, column) : 0;
        const unsigned pivot = first_where(shared, unused && factor != 0);
        if (t == column) shared.pivot_of[column] = static_cast<std::uint8_t>(pivot);
        if (pivot != no_pivot && t < words) {
            Word multiple = combine<1>(&shared.matrix[t][pivot], 0, &key.inverses[shared.element(pivot, column)], 1)[0];
            QUADLAB_UNROLL
            for (Word& stored : shared.multiples[t]) stored = multiple, multiple = bytes_times_x(multiple);
        }
        __syncthreads();
        if (pivot == no_pivot) continue;
        ++rank;
        unused = unused && t != pivot;
        // The pivot's row is zero in the columns before this one. Adding its multiple by factor + 1 divides it.
        const Word bits = t == pivot ? factor ^ 1 : factor;
        for (unsigned word = column / 4; word < words && t < rows; ++word) {
            Word sum = shared.matrix[word][t];
            QUADLAB_UNROLL
            for (unsigned bit = 0; bit < 8; ++bit) sum ^= shared.multiples[word][bit] & spread(bits >> bit);
            shared.matrix[word][t] = sum;
        }
    }
    __syncthreads();
    return rank;
}

/// An element of the solution that belongs to the which-th column without a pivot.
constexpr std::uint8_t solution_element(const Shared& shared, unsigned which, unsigned column) {
    unsigned free_column = 0;
    while (shared.pivot_of[free_column] != no_pivot || which-- != 0) ++free_column;
    const unsigned row = shared.pivot_of[column];
    return static_cast<std::uint8_t>(row != no_pivot         ? shared.element(row, free_column)
                                     : column == free_column ? 1
                                                             : 0);
}

/// Unmixes E, and finds its kernel. False if its rank is too low.
__device__ inline bool find_kernel(Shared& shared, const Key& key, const std::uint8_t* ciphertext) {
    const unsigned t = threadIdx.x;
    const unsigned s = key.size;
    if (t < 2 * row_words) shared.product[t] = combine<1>(key.unmix + t, 2 * row_words, ciphertext, 2 * s * s)[0];
    __syncthreads();
    for (unsigned k = 0; k < 2 * s && t < s; ++k) {
        Word& word = shared.matrix[k / 4][t];
        word = (k % 4 == 0 ? 0 : word) | byte_of(shared.product.data(), 2 * s * t + k) << (k % 4 * 8);
    }
    if (eliminate(shared, key, s, 2 * s) != s) return false;
    for (unsigned i = t; i < 2 * s * s; i += threads)
        shared.kernel[i / (2 * s)][i % (2 * s)] = solution_element(shared, i / (2 * s), i % (2 * s));
    __syncthreads();
    return true;
}

/// As abc_scale(), for `point`.
__device__ inline Element find_scale(Shared& shared, const Key& key) {
    const unsigned t = threadIdx.x;
    const unsigned s = key.size;
    const unsigned n = s * s;
    if (t < 3 * row_words) shared.entries[t] = combine<1>(key.entries + t, 3 * row_words, shared.point.data(), n)[0];
    __syncthreads();
    for (unsigned i = t; i < 2 * n; i += threads) {
        Element sum = 0;
        for (unsigned k = 0; k < s; ++k) {
            sum ^= times(byte_of(shared.entries.data(), i / (2 * s) * s + k),
                         byte_of(shared.entries.data(), n + 2 * s * k + i % (2 * s)));
        }
        shared.own_product[i] = static_cast<std::uint8_t>(sum);
    }
    __syncthreads();
    unsigned first = 0;
    while (first + 1 < 2 * n && shared.own_product[first] == 0) ++first;
    const Element square = times(byte_of(shared.product.data(), first), key.inverses[shared.own_product[first]]);
    bool differs = false;
    for (unsigned i = t; i < 2 * n; i += threads)
        differs = differs || times(shared.own_product[i], square) != byte_of(shared.product.data(), i);
    return first_where(shared, differs) == threads ? key.square_roots[square] : 0;
}

/// A result is the plaintext, then a byte that is 1 if the solutions are more than a line.
static __global__ void __launch_bounds__(threads)
    decrypt(Key key, const std::uint8_t* ciphertexts, std::uint8_t* results) {
    __shared__ Shared shared;
    const unsigned t = threadIdx.x;
    const unsigned s = key.size;
    const unsigned n = s * s;
    unsigned rank = n;
    Element element = 0;
    if (find_kernel(shared, key, ciphertexts + std::size_t{blockIdx.x} * 2 * n)) {
        for (unsigned first = 0; first < row_words && t < n; first += 4) {
            const auto words = combine<4>(key.forms + t % s * 2 * s * row_words + first, row_words,
                                          shared.kernel[t / s].data(), 2 * s);
            QUADLAB_UNROLL
            for (unsigned w = 0; w < 4; ++w) shared.matrix[first + w][t] = words[w];
        }
        rank = eliminate(shared, key, n, n);
    }
    if (rank + 1 == n) {
        shared.point[t] = t < n ? solution_element(shared, 0, t) : 0;
        __syncthreads();
        element = times(shared.point[t], find_scale(shared, key));
    }
    results += std::size_t{blockIdx.x} * (n + 1);
    if (t < n) results[t] = static_cast<std::uint8_t>(element);
    if (t == 0) results[n] = rank + 1 < n ? 1 : 0;
}

}  // namespace quadlab::cuda::abc
