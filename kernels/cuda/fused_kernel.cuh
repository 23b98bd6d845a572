// Many steps of many streams in one launch. A block keeps 32 streams in shared memory, and never waits for another.
//
// Elements are kept as their values at the points of a BilinearScheme (point_maps.hpp), four planes for a point. A step
// goes through its terms in chunks. For each chunk, the threads first form the monomials in shared memory, and then the
// warps multiply them by the coefficients on 1-bit tensor cores. Karatsuba's five other forms of a point exist in
// registers only, so the coefficients that every block reads from the second cache are four planes instead of nine.
#pragma once

#include "kernels/api/term_pairs.hpp"
#include "kernels/cuda/sliced_terms.cuh"
#include "kernels/cuda/warp.cuh"
#include "kernels/field/point_maps.hpp"

namespace quadlab::cuda::fused {

inline constexpr unsigned block_streams = 32;
/// A tile has the 16 polynomials of one bit_mma(), and a slab has its 8 words of terms.
inline constexpr unsigned tile_rows = 16;
inline constexpr unsigned slab_words = 8;
/// A thread forms one word of a slab for one stream.
inline constexpr unsigned block_threads = block_streams * slab_words;
inline constexpr unsigned block_warps = block_threads / warp_size;
/// The quads of a point's coefficients for a tile and a slab, and those of a point's monomials for a slab.
inline constexpr unsigned unit_quads = 4 * warp_size;
inline constexpr unsigned slab_quads = block_threads;

/// A lane's part of a tile's values at one point: 16 bits of each plane. It is the type that atomics take.
using Sums = unsigned long long;

template <class F>
inline constexpr unsigned points = PointMaps<F>::points;

template <class F>
using Stored = std::conditional_t<F::bits <= 8, std::uint8_t, Element>;

struct Layout {
    unsigned variables, polynomials, state_words, output_words;
    unsigned groups;  ///< Of 32 variables.
    unsigned tiles;
    unsigned slabs;
    unsigned chunk_slabs;

    /// A stream's values fill an odd number of words, so that neighbouring streams meet in no bank.
    template <class F>
    constexpr unsigned value_stride() const {
        const unsigned state_tiles = (variables + tile_rows - 1) / tile_rows;
        return (tiles > state_tiles ? tiles : state_tiles) * tile_rows + (F::bits <= 8 ? sizeof(Word) : 1);
    }
    template <class F>
    constexpr unsigned state_quads() const {
        return block_streams * groups * points<F>;
    }
};

struct Tables {
    const TermPair* pairs;
    /// Indexed by chunk, point, tile, slab, plane and lane, with one spare unit at the end.
    const Quad* coefficients;
    /// Indexed by block, point, tile and lane. It is zero between steps.
    Sums* sums;
};

/// A block's shared memory. The values lie in the place of the monomials, between one step's products and the next's.
template <class F>
struct Shared {
    __device__ explicit Shared(const Layout& layout)
        : x(shared_memory()), monomials(x + layout.state_quads<F>()), values(reinterpret_cast<Stored<F>*>(monomials)) {}

    Quad* x;            ///< Indexed by stream, group and point.
    Quad* monomials;    ///< Indexed by slab, point, plane and thread, in words.
    Stored<F>* values;  ///< Indexed by stream and polynomial.
};

/// The planes of 32 elements' values at every point.
template <class F>
constexpr std::array<Word, 4 * points<F>> point_planes(const std::array<Element, word_bits>& elements) {
    const std::array<Word, F::bits> planes = slice_elements<F>(elements);
    std::array<Word, 4 * points<F>> values;
    apply_rows<PointMaps<F>::evaluation, F::bits>(planes.data(), values.data());
    return values;
}

/// values -> x.
template <class F>
__device__ void slice_states(const Layout& layout, const Shared<F>& shared) {
    for (unsigned item = threadIdx.x; item < block_streams * layout.groups; item += block_threads) {
        const unsigned stream = item % block_streams;
        const unsigned group = item / block_streams;
        const Stored<F>* const values = shared.values + stream * layout.value_stride<F>() + group * word_bits;
        std::array<Element, word_bits> elements;
        QUADLAB_UNROLL
        for (unsigned i = 0; i < word_bits; ++i) elements[i] = group * word_bits + i < layout.variables ? values[i] : 1;
        const auto planes = point_planes<F>(elements);
        Quad* const x = shared.x + (stream * layout.groups + group) * points<F>;
        QUADLAB_UNROLL
        for (unsigned p = 0; p < points<F>; ++p)
            x[p] = {{planes[4 * p], planes[4 * p + 1], planes[4 * p + 2], planes[4 * p + 3]}};
    }
}

/// x -> the monomials of some slabs. A thread's word lies where add_products() reads it: thread 128h + 16g + 4t + 2j +
/// w forms word 2t + w for stream 16h + 2g + j.
template <class F>
__device__ void form_monomials(const Layout& layout, const Shared<F>& shared, const TermPair* pairs, unsigned slabs) {
    const unsigned thread = threadIdx.x;
    const Quad* const x = shared.x + (thread / 16 * 2 + thread / 2 % 2) * layout.groups * points<F>;
    pairs += thread / 4 % 4 * 2 + thread % 2;
    for (unsigned slab = 0; slab < slabs; ++slab) {
        const TermPair pair = pairs[slab * slab_words];
        std::array<Word, 4 * points<F>> planes;
        QUADLAB_UNROLL
        for (unsigned p = 0; p < points<F>; ++p) {
            const Quad left = x[pair.left * points<F> + p];
            Quad right = x[pair.right * points<F> + p];
            QUADLAB_UNROLL
            for (unsigned i = 0; i < 4; ++i) right.words[i] = pair.arrange(right.words[i]);
            const auto product = reduce<Gf2To4>(schoolbook(left.words, right.words));
            QUADLAB_UNROLL
            for (unsigned i = 0; i < 4; ++i) planes[4 * p + i] = product[i];
        }
        planes = PointMaps<F>::reduced(planes);
        Word* const out = reinterpret_cast<Word*>(shared.monomials + slab * points<F> * slab_quads) + thread;
        QUADLAB_UNROLL
        for (unsigned i = 0; i < planes.size(); ++i) out[i * block_threads] = planes[i];
    }
}

/// For each form, and each eight streams, a lane's four counts from bit_mma().
using Counts = std::array<std::array<std::array<Word, 4>, block_streams / 8>, forms_per_point>;
using Operand = std::array<Quad, 4>;

__device__ inline Operand load_planes(const Quad* first, unsigned stride) {
    return {first[0], first[stride], first[2 * stride], first[3 * stride]};
}

__device__ inline std::array<Quad, forms_per_point> forms_of(const Operand& planes) {
    std::array<Quad, forms_per_point> forms;
    QUADLAB_UNROLL
    for (unsigned i = 0; i < 4; ++i) {
        const auto nine =
            karatsuba_forms({planes[0].words[i], planes[1].words[i], planes[2].words[i], planes[3].words[i]});
        QUADLAB_UNROLL
        for (unsigned form = 0; form < forms_per_point; ++form) forms[form].words[i] = nine[form];
    }
    return forms;
}

/// Adds one tile times one slab, at one point.
__device__ inline void add_products(Counts& counts, const Operand& coefficients, const Quad* monomials) {
    const auto a = forms_of(coefficients);
    QUADLAB_UNROLL
    for (unsigned half = 0; half < 2; ++half) {
        const auto b = forms_of(load_planes(monomials + half * warp_size, slab_quads / 4));
        QUADLAB_UNROLL
        for (unsigned form = 0; form < forms_per_point; ++form) {
            bit_mma(counts[form][2 * half], a[form].words, {b[form].words[0], b[form].words[1]});
            bit_mma(counts[form][2 * half + 1], a[form].words, {b[form].words[2], b[form].words[3]});
        }
    }
}

/// The low bits of the counts, folded from nine forms to four planes.
__device__ inline Sums fold(const Counts& counts) {
    std::array<Word, forms_per_point> parities{};
    QUADLAB_UNROLL
    for (unsigned form = 0; form < forms_per_point; ++form) {
        QUADLAB_UNROLL
        for (unsigned i = 0; i < 16; ++i)
            parities[form] = __funnelshift_r(parities[form], counts[form][i / 4][i % 4], 1);
    }
    const auto planes = reduce<Gf2To4>(unfold(parities));
    return Sums{planes[2] >> 16 | planes[3]} << 32 | planes[0] >> 16 | planes[1];
}

/// Adds a chunk's products to the sums. Each warp takes an equal run of the units, whatever the number of tiles.
template <class F>
__device__ void multiply_chunk(const Layout& layout, const Quad* coefficients, const Quad* monomials, unsigned slabs,
                               Sums* sums) {
    const unsigned lane = threadIdx.x % warp_size;
    const unsigned warp = threadIdx.x / warp_size;
    const unsigned units = points<F> * layout.tiles * slabs;
    const unsigned first = warp * units / block_warps;
    unsigned left = (warp + 1) * units / block_warps - first;
    unsigned slab = first % slabs;
    unsigned tile = first / slabs % layout.tiles;
    monomials += first / slabs / layout.tiles * slab_quads + lane;
    coefficients += first * unit_quads + lane;
    sums += first / slabs * warp_size + lane;

    // The counts are never cleared. A tile's sums are what has changed since the tile before.
    Counts counts{};
    Sums before = 0;
    Operand next = load_planes(coefficients, warp_size);
    while (left != 0) {
        do {
            const Operand current = next;
            next = load_planes(coefficients += unit_quads, warp_size);
            add_products(counts, current, monomials + slab * points<F> * slab_quads);
        } while (--left != 0 && ++slab != slabs);
        const Sums now = fold(counts);
        atomicXor(sums, now ^ before);
        before = now;
        sums += warp_size;
        slab = 0;
        if (++tile == layout.tiles) tile = 0, monomials += slab_quads;
    }
}

/// sums -> values. Bit 8h + 4j + 2r + c of lane 4g + t is polynomial g + 8r of the tile, for stream 16h + 4t + 2c + j.
template <class F>
__device__ void gather_values(const Layout& layout, const Shared<F>& shared, Sums* sums) {
    for (unsigned item = threadIdx.x; item < layout.tiles * warp_size; item += block_threads) {
        std::array<Word, 4 * points<F>> planes;
        QUADLAB_UNROLL
        for (unsigned p = 0; p < points<F>; ++p) {
            const Sums packed = atomicExch(sums + p * layout.tiles * warp_size + item, 0);
            QUADLAB_UNROLL
            for (unsigned i = 0; i < 4; ++i)
                planes[4 * p + i] = static_cast<Word>(packed >> (i / 2 * 32)) >> (i % 2 * 16);
        }
        std::array<Word, F::bits> elements;
        apply_rows<PointMaps<F>::restoration, 4 * points<F>>(planes.data(), elements.data());
        transpose(elements);
        const unsigned stride = layout.value_stride<F>();
        Stored<F>* const values = shared.values + item % 4 * 4 * stride + item / warp_size * tile_rows + item / 4 % 8;
        QUADLAB_UNROLL
        for (unsigned bit = 0; bit < 16; ++bit) {
            const unsigned stream = bit / 8 * 16 + bit % 2 * 2 + bit / 4 % 2;
            values[stream * stride + bit / 2 % 2 * 8] = static_cast<Stored<F>>(
                (elements[bit % F::bits] >> (bit - bit % F::bits)) & (~Word{0} >> (word_bits - F::bits)));
        }
    }
}

/// Packs `count` values of each stream, from value `first` on, into vectors that lie `stride` words apart. Eight
/// threads share a stream.
template <class F>
__device__ void write_packed(const Layout& layout, const Shared<F>& shared, unsigned first, unsigned count, Word* out,
                             std::size_t stride) {
    const unsigned stream = threadIdx.x / slab_words;
    const Stored<F>* const values = shared.values + stream * layout.value_stride<F>() + first;
    for (unsigned word = threadIdx.x % slab_words; word * (word_bits / F::bits) < count; word += slab_words)
        out[stream * stride + word] = packed_word<F>(values, count, word);
}

/// Advances states[stream][word], and writes outputs[stream][step][word]. Both have room for whole blocks.
template <class F>
__global__ void __launch_bounds__(block_threads, 1)
    run_steps(const Layout layout, const Tables tables, Word* states, Word* outputs, unsigned steps) {
    const Shared<F> shared(layout);
    const std::size_t stride = std::size_t{steps} * layout.output_words;
    Sums* const sums = tables.sums + blockIdx.x * points<F> * layout.tiles * warp_size;
    states += blockIdx.x * block_streams * layout.state_words;
    outputs += blockIdx.x * block_streams * stride;

    const unsigned stream = threadIdx.x / slab_words;
    for (unsigned i = threadIdx.x % slab_words; i < layout.variables; i += slab_words) {
        shared.values[stream * layout.value_stride<F>() + i] = static_cast<Stored<F>>(
            read_element({F::bits, F::modulus}, {states + stream * layout.state_words, layout.state_words}, i));
    }
    __syncthreads();
    for (unsigned step = 0; step < steps; ++step) {
        slice_states(layout, shared);
        __syncthreads();
        for (unsigned slab = 0; slab < layout.slabs; slab += layout.chunk_slabs) {
            const unsigned slabs = layout.slabs - slab < layout.chunk_slabs ? layout.slabs - slab : layout.chunk_slabs;
            form_monomials(layout, shared, tables.pairs + slab * slab_words, slabs);
            __syncthreads();
            multiply_chunk<F>(layout, tables.coefficients + slab * points<F> * layout.tiles * unit_quads,
                              shared.monomials, slabs, sums);
            __syncthreads();
        }
        gather_values(layout, shared, sums);
        __syncthreads();
        if (layout.output_words == 0) continue;
        write_packed(layout, shared, layout.variables, layout.polynomials - layout.variables,
                     outputs + step * layout.output_words, stride);
    }
    write_packed(layout, shared, 0, layout.variables, states, layout.state_words);
}

}  // namespace quadlab::cuda::fused
