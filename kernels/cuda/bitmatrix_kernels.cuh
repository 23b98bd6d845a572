// One step of many streams, in three kernels. With a BilinearScheme, a polynomial's value is
//     sum over r of weight_r * (sum over terms t of <form_r, coefficient_t> <form_r, monomial_t>).
// Both factors of the inner sum are packed 32 terms to a word, so it is the parity of a run of `sum ^= a & b`, which is
// one LOP3 each. In every array the last index is the one along which a warp reads.
#pragma once

#include "kernels/cuda/runtime.cuh"
#include "kernels/field/bilinear.hpp"

namespace quadlab::cuda::bitmatrix {

/// A block multiplies `tile` rows by `tile` streams, `depth` words at a time. A thread holds `patch` x `patch` sums.
inline constexpr unsigned tile = 64;
inline constexpr unsigned depth = 8;
inline constexpr unsigned patch = 8;
static_assert((tile / patch) * (tile / patch) == tile, "Each thread stages one column of each tile.");

struct Layout {
    Shape shape;
    std::size_t rows;     ///< Polynomials, padded to a multiple of `tile`.
    std::size_t words;    ///< Words of terms, padded to a multiple of `depth`.
    std::size_t streams;  ///< Padded to a multiple of `tile`.
};

/// One element for each AND of the scheme, passed as a kernel argument.
template <class F>
using PerForm = std::array<Element, bilinear_rank(F::bits)>;

/// Writes each linear form of 32 sliced elements, `stride` words apart.
template <class F>
constexpr void store_forms(const std::array<Word, F::bits>& planes, const PerForm<F>& forms, Word* out,
                           std::size_t stride) {
    if constexpr (F::bits == 1) {
        *out = planes[0];
    } else {
        for (std::size_t first = 0; first < forms.size(); first += forms_per_point) {
            std::array<Word, 4> value{};
            QUADLAB_UNROLL
            for (std::size_t i = 0; i < 4; ++i) {
                QUADLAB_UNROLL
                for (std::size_t bit = 0; bit < F::bits; ++bit)
                    value[i] ^= planes[bit] & spread(forms[first + i] >> bit);
            }
            const auto operands = karatsuba_forms(value);
            QUADLAB_UNROLL
            for (std::size_t i = 0; i < forms_per_point; ++i) out[(first + i) * stride] = operands[i];
        }
    }
}

/// The bit planes of 32 elements.
template <class F>
constexpr std::array<Word, F::bits> slice(std::array<Element, word_bits> elements) {
    transpose(elements);
    std::array<Word, F::bits> planes;
    QUADLAB_UNROLL
    for (std::size_t bit = 0; bit < F::bits; ++bit) planes[bit] = elements[bit];
    return planes;
}

/// x[variable][stream] -> monomials[form][word][stream]. The grid is (streams / tile, words).
template <class F>
__global__ void __launch_bounds__(tile)
    list_monomials(Layout layout, PerForm<F> forms, const Term* terms, const Element* x, Word* monomials) {
    const std::size_t stream = global_thread();
    const std::size_t word = blockIdx.y;
    std::array<Element, word_bits> left;
    std::array<Element, word_bits> right;
    QUADLAB_UNROLL
    for (std::size_t t = 0; t < word_bits; ++t) {
        const Term term = terms[word * word_bits + t];
        left[t] = x[term.i * layout.streams + stream];
        right[t] = x[term.j * layout.streams + stream];
    }
    store_forms<F>(reduce<F>(schoolbook(slice<F>(left), slice<F>(right))), forms,
                   monomials + word * layout.streams + stream, layout.words * layout.streams);
}

/// A thread's streams come in two runs of four, so that a warp's 16-byte loads from shared memory share no bank.
constexpr unsigned stream_in_tile(unsigned thread, unsigned j) {
    return j / 4 * (tile / 2) + thread % (tile / patch) * 4 + j % 4;
}

constexpr Word parity(Word bits) {
    QUADLAB_UNROLL
    for (unsigned level = 0; level < 5; ++level) bits ^= bits >> (1U << level);
    return bits & 1;
}

/// coefficients[form][word][row] x monomials[form][word][stream] -> sums[form][row / 8][stream], a bit for each row.
/// The grid is (rows / tile, streams / tile, forms), so that the blocks which share monomials run together.
static __global__ void __launch_bounds__(tile)
    multiply_matrices(Layout layout, const Word* coefficients, const Word* monomials, std::uint8_t* sums) {
    __shared__ __align__(16) std::array<std::array<Word, tile>, depth> a;
    __shared__ __align__(16) std::array<std::array<Word, tile>, depth> b;
    const unsigned thread = threadIdx.x;
    const unsigned patch_row = thread / (tile / patch) * patch;
    const std::size_t form = blockIdx.z;
    const std::size_t first_row = std::size_t{blockIdx.x} * tile;
    const std::size_t first_stream = std::size_t{blockIdx.y} * tile;

    std::array<std::array<Word, patch>, patch> products{};
    for (std::size_t word = form * layout.words; word < (form + 1) * layout.words; word += depth) {
        QUADLAB_UNROLL
        for (unsigned d = 0; d < depth; ++d) {
            a[d][thread] = coefficients[(word + d) * layout.rows + first_row + thread];
            b[d][thread] = monomials[(word + d) * layout.streams + first_stream + thread];
        }
        __syncthreads();
        for (unsigned d = 0; d < depth; ++d) {
            QUADLAB_UNROLL
            for (unsigned k = 0; k < patch * patch; ++k) {
                products[k / patch][k % patch] ^= a[d][patch_row + k % patch] & b[d][stream_in_tile(thread, k / patch)];
            }
        }
        __syncthreads();
    }

    sums += (form * layout.rows + first_row + patch_row) / patch * layout.streams + first_stream;
    QUADLAB_UNROLL
    for (unsigned j = 0; j < patch; ++j) {
        Word bits = 0;
        QUADLAB_UNROLL
        for (unsigned i = 0; i < patch; ++i) bits |= parity(products[j][i]) << i;
        sums[stream_in_tile(thread, j)] = static_cast<std::uint8_t>(bits);
    }
}

template <class F>
constexpr Element weigh(const Layout& layout, const PerForm<F>& weights, const std::uint8_t* sums, std::size_t row) {
    Element value = 0;
    for (std::size_t form = 0; form < weights.size(); ++form) {
        const Word bits = sums[(form * layout.rows + row) / patch * layout.streams];
        value ^= weights[form] & spread(bits >> (row % patch));
    }
    return value;
}

/// sums -> the next x[variable][stream], and this step's packed output, `stride` words apart for each stream.
/// The grid is (streams / tile, variables + output words).
template <class F>
__global__ void __launch_bounds__(tile) apply_weights(Layout layout, PerForm<F> weights, const std::uint8_t* sums,
                                                      Element* x, Word* output, std::size_t stride) {
    const std::size_t stream = global_thread();
    const std::size_t item = blockIdx.y;
    if (item < layout.shape.variables) {
        x[item * layout.streams + stream] = weigh<F>(layout, weights, sums + stream, item);
        return;
    }
    constexpr std::size_t per_word = word_bits / F::bits;
    const std::size_t word = item - layout.shape.variables;
    const std::size_t first_row = layout.shape.variables + word * per_word;
    Word packed = 0;
    for (std::size_t i = 0; i < per_word && first_row + i < layout.shape.polynomials; ++i) {
        packed |= weigh<F>(layout, weights, sums + stream, first_row + i) << (i * F::bits);
    }
    output[stream * stride + word] = packed;
}

}  // namespace quadlab::cuda::bitmatrix
