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

/// No array has 2^32 entries, and 32-bit indices spare the units that the logic needs.
struct Layout {
    Shape shape;
    unsigned rows;     ///< Polynomials, padded to a multiple of `tile`.
    unsigned words;    ///< Words of terms, padded to a multiple of `depth`.
    unsigned streams;  ///< Padded to a multiple of `tile`.
};

/// One element for each AND of the scheme.
template <class F>
using PerForm = std::array<Element, bilinear_rank(F::bits)>;

/// Writes each linear form of 32 sliced elements, `stride` words apart.
template <class F>
constexpr void store_forms(const std::array<Word, F::bits>& planes, Word* out, unsigned stride) {
    if constexpr (F::bits == 1) {
        *out = planes[0];
    } else {
        constexpr PerForm<F> forms = bilinear_forms<F>;
        QUADLAB_UNROLL_ON_GPU
        for (unsigned first = 0; first < forms.size(); first += forms_per_point) {
            std::array<Word, 4> value{};
            QUADLAB_UNROLL_ON_GPU
            for (std::size_t i = 0; i < 4; ++i) {
                QUADLAB_UNROLL_ON_GPU
                for (std::size_t bit = 0; bit < F::bits; ++bit)
                    value[i] ^= planes[bit] & spread(forms[first + i] >> bit);
            }
            const auto operands = karatsuba_forms(value);
            QUADLAB_UNROLL
            for (unsigned i = 0; i < forms_per_point; ++i) out[(first + i) * stride] = operands[i];
        }
    }
}

/// states[stream][word] -> x[variable][stream], with a last variable of 1. The grid is (streams / tile, variables + 1).
static __global__ void __launch_bounds__(tile)
    unpack_states(Layout layout, std::size_t used_streams, const Word* states, Element* x) {
    const std::size_t stream = global_thread();
    const std::size_t words = layout.shape.state_words();
    const bool used = stream < used_streams && blockIdx.y < layout.shape.variables;
    x[blockIdx.y * layout.streams + stream] =
        used ? read_element(layout.shape.field, {states + stream * words, words}, blockIdx.y) : 1;
}

/// Packs x[variable][stream] into states[stream][word]. The grid is (streams / tile, state words).
static __global__ void __launch_bounds__(tile) pack_states(Layout layout, const Element* x, Word* states) {
    const std::size_t stream = global_thread();
    const std::size_t bits = layout.shape.field.bits;
    Word packed = 0;
    std::size_t variable = blockIdx.y * word_bits / bits;
    for (std::size_t shift = 0; shift < word_bits && variable < layout.shape.variables; shift += bits, ++variable) {
        packed |= x[variable * layout.streams + stream] << shift;
    }
    states[stream * layout.shape.state_words() + blockIdx.y] = packed;
}

/// x[variable][stream] -> monomials[form][word][stream]. The grid is (streams / tile, words).
template <class F>
__global__ void __launch_bounds__(tile)
    list_monomials(Layout layout, const Term* terms, const Element* x, Word* monomials) {
    const std::size_t stream = global_thread();
    const std::size_t word = blockIdx.y;
    x += stream;
    std::array<Element, word_bits> left;
    std::array<Element, word_bits> right;
    QUADLAB_UNROLL
    for (std::size_t t = 0; t < word_bits; ++t) {
        const Term term = terms[word * word_bits + t];
        left[t] = x[term.i * layout.streams];
        right[t] = x[term.j * layout.streams];
    }
    store_forms<F>(reduce<F>(karatsuba(slice_elements<F>(left), slice_elements<F>(right))),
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
    const unsigned stride = layout.rows / patch * layout.streams;
    sums += row / patch * layout.streams;
    QUADLAB_UNROLL_ON_GPU
    for (unsigned form = 0; form < weights.size(); ++form)
        value ^= weights[form] * ((sums[form * stride] >> (row % patch)) & 1U);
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
