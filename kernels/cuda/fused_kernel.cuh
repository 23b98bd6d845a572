// Many steps of many streams in one launch. A block keeps 32 streams in shared memory, and never waits for another.
//
// Elements are kept as their values at the points of a BilinearScheme (point_maps.hpp), four planes for a point. A step
// goes through its terms in chunks. For each chunk, the threads first form the monomials in shared memory, and then the
// warps multiply them by the coefficients on 1-bit tensor cores.
//
// Karatsuba's nine forms of a point fall into three triples: two planes and their XOR. Every other instruction delays
// the tensor cores, so a warp takes one triple at a time, and keeps its monomials in registers while the tiles pass.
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
/// The registers of a warp hold the monomials of this many slabs, which are a pass.
inline constexpr unsigned pass_slabs = 3;
inline constexpr unsigned triples = forms_per_point / 3;
inline constexpr unsigned block_warps = 12;
inline constexpr unsigned block_threads = block_warps * warp_size;
/// The quads of a triple's coefficients for a tile and a slab, and those of a point's monomials for a slab.
inline constexpr unsigned unit_quads = 2 * warp_size;
inline constexpr unsigned slab_quads = block_streams * slab_words;

/// The two planes of each triple, as indices of karatsuba_forms().
inline constexpr std::array<std::size_t, 2 * triples> stored_forms{0, 1, 2, 3, 6, 7};

/// A lane's part of a tile's sums for one triple: 16 bits of each form. It is the type that atomics take.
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
    /// The quads of one slab's coefficients, and the sums of a block.
    template <class F>
    constexpr unsigned slab_coefficients() const {
        return points<F> * triples * tiles * unit_quads;
    }
    template <class F>
    constexpr unsigned block_sums() const {
        return points<F> * triples * tiles * warp_size;
    }
};

struct Tables {
    const TermPair* pairs;
    /// Indexed by pass, point, triple, tile, slab, plane and lane, with a spare unit for each slab of a pass at the
    /// end.
    const Quad* coefficients;
    /// Indexed by block, point, triple, tile and lane. It is zero between steps.
    Sums* sums;
};

/// A block's shared memory. The values lie in the place of the monomials, between one step's products and the next's.
template <class F>
struct Shared {
    __device__ explicit Shared(const Layout& layout)
        : x(shared_memory()), monomials(x + layout.state_quads<F>()), values(reinterpret_cast<Stored<F>*>(monomials)) {}

    Quad* x;            ///< Indexed by stream, group and point.
    Quad* monomials;    ///< Indexed by slab, point, plane and place, in words.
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

/// x -> the monomials of some slabs. A word lies where multiply_passes() reads it: place 128h + 16g + 4t + 2j + w has
/// word 2t + w for stream 16h + 2g + j.
template <class F>
__device__ void form_monomials(const Layout& layout, const Shared<F>& shared, const TermPair* pairs, unsigned slabs) {
    for (unsigned item = threadIdx.x; item < slabs * slab_quads; item += block_threads) {
        const unsigned slab = item / slab_quads;
        const unsigned place = item % slab_quads;
        const Quad* const x = shared.x + (place / 16 * 2 + place / 2 % 2) * layout.groups * points<F>;
        const TermPair pair = pairs[slab * slab_words + place / 4 % 4 * 2 + place % 2];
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
        Word* const out = reinterpret_cast<Word*>(shared.monomials + slab * points<F> * slab_quads) + place;
        QUADLAB_UNROLL
        for (unsigned i = 0; i < planes.size(); ++i) out[i * slab_quads] = planes[i];
    }
}

__device__ inline Quad sum_of(Quad a, const Quad& b) {
    QUADLAB_UNROLL
    for (unsigned i = 0; i < 4; ++i) a.words[i] ^= b.words[i];
    return a;
}

using Triple = std::array<Quad, 3>;

__device__ inline Triple completed(const Quad& first, const Quad& second) {
    return {first, second, sum_of(first, second)};
}

/// The monomials of 16 streams for one slab.
__device__ inline Triple load_monomials(const Quad* point, unsigned triple) {
    constexpr std::size_t plane = slab_quads / 4;
    const Quad* const own = point + (triple == 1 ? 2 * plane : 0);
    return triple == 2 ? completed(sum_of(own[0], own[2 * plane]), sum_of(own[plane], own[3 * plane]))
                       : completed(own[0], own[plane]);
}

/// For each form of a triple, and each eight streams, a lane's four counts from bit_mma().
using Counts = std::array<std::array<std::array<Word, 4>, block_streams / 8>, 3>;

/// Adds one tile times one slab.
__device__ inline void add_products(Counts& counts, const Triple& a, const std::array<Triple, 2>& monomials) {
    QUADLAB_UNROLL
    for (unsigned half = 0; half < 2; ++half) {
        QUADLAB_UNROLL
        for (unsigned form = 0; form < 3; ++form) {
            const auto& b = monomials[half][form].words;
            bit_mma(counts[form][2 * half], a[form].words, {b[0], b[1]});
            bit_mma(counts[form][2 * half + 1], a[form].words, {b[2], b[3]});
        }
    }
}

/// The low bits of the counts. The first form has bits 0 to 15, the second bits 16 to 31, and the third the last 16.
__device__ inline Sums parities_of(const Counts& counts) {
    std::array<Word, 3> parities{};
    QUADLAB_UNROLL
    for (unsigned form = 0; form < 3; ++form) {
        QUADLAB_UNROLL
        for (unsigned i = 0; i < 16; ++i)
            parities[form] = __funnelshift_r(parities[form], counts[form][i / 4][i % 4], 1);
    }
    return Sums{parities[2]} << 32 | parities[1] | parities[0] >> 16;
}

/// Adds the products of some passes to the sums. A job is one tile in one pass of one triple, and each warp takes an
/// equal run of the jobs.
template <class F, unsigned Slabs>
__device__ void multiply_passes(const Layout& layout, const Quad* coefficients, const Quad* monomials, unsigned passes,
                                Sums* sums) {
    constexpr unsigned rows = points<F> * triples;
    const unsigned lane = threadIdx.x % warp_size;
    const unsigned warp = threadIdx.x / warp_size;
    const unsigned jobs = passes * rows * layout.tiles;
    const unsigned first = warp * jobs / block_warps;
    unsigned left = (warp + 1) * jobs / block_warps - first;
    coefficients += first * Slabs * unit_quads + lane;
    std::array<Quad, 2 * Slabs> planes;
    QUADLAB_UNROLL
    for (unsigned i = 0; i < planes.size(); ++i) planes[i] = coefficients[i * warp_size];

    for (unsigned row = first / layout.tiles, tile = first % layout.tiles; left != 0; ++row, tile = 0) {
        const Quad* const point =
            monomials + (row / rows * Slabs * points<F> + row % rows / triples) * slab_quads + lane;
        std::array<std::array<Triple, 2>, Slabs> kept;
        QUADLAB_UNROLL
        for (unsigned i = 0; i < 2 * Slabs; ++i)
            kept[i / 2][i % 2] =
                load_monomials(point + i / 2 * points<F> * slab_quads + i % 2 * warp_size, row % triples);
        Sums* out = sums + (row % rows * layout.tiles + tile) * warp_size + lane;
        do {
            Counts counts{};
            coefficients += Slabs * unit_quads;
            QUADLAB_UNROLL
            for (unsigned slab = 0; slab < Slabs; ++slab) {
                add_products(counts, completed(planes[2 * slab], planes[2 * slab + 1]), kept[slab]);
                // The next job's planes have a whole job's time to arrive.
                QUADLAB_UNROLL
                for (unsigned i = 2 * slab; i < 2 * slab + 2; ++i) planes[i] = coefficients[i * warp_size];
            }
            atomicXor(out, parities_of(counts));
            out += warp_size;
        } while (--left != 0 && ++tile != layout.tiles);
    }
}

/// Adds a chunk's products to the sums. Only its last pass may be short.
template <class F>
__device__ void multiply_chunk(const Layout& layout, const Quad* coefficients, const Quad* monomials, unsigned slabs,
                               Sums* sums) {
    const unsigned rest = slabs % pass_slabs;
    if (slabs >= pass_slabs) multiply_passes<F, pass_slabs>(layout, coefficients, monomials, slabs / pass_slabs, sums);
    coefficients += (slabs - rest) * layout.slab_coefficients<F>();
    monomials += (slabs - rest) * points<F> * slab_quads;
    if (rest == 1) multiply_passes<F, 1>(layout, coefficients, monomials, 1, sums);
    if (rest == 2) multiply_passes<F, 2>(layout, coefficients, monomials, 1, sums);
}

/// A point's four planes in the low 16 bits, from the sums of its triples, which it clears.
__device__ inline std::array<Word, 4> take_point(Sums* sums, unsigned stride) {
    std::array<std::array<Word, 3>, triples> wide;
    QUADLAB_UNROLL
    for (unsigned triple = 0; triple < triples; ++triple) {
        const Sums packed = atomicExch(sums + triple * stride, 0);
        const auto form = [&](unsigned shift) { return std::array{static_cast<Word>(packed >> shift)}; };
        wide[triple] = join(form(0), form(16), form(48));
    }
    return reduce<Gf2To4>(join(wide[0], wide[1], wide[2]));
}

/// sums -> values. Bit 8h + 4j + 2r + c of lane 4g + t is polynomial g + 8r of the tile, for stream 16h + 4t + 2c + j.
template <class F>
__device__ void gather_values(const Layout& layout, const Shared<F>& shared, Sums* sums) {
    const unsigned items = layout.tiles * warp_size;
    for (unsigned item = threadIdx.x; item < items; item += block_threads) {
        std::array<Word, 4 * points<F>> planes;
        QUADLAB_UNROLL
        for (unsigned p = 0; p < points<F>; ++p) {
            const auto point = take_point(sums + p * triples * items + item, items);
            QUADLAB_UNROLL
            for (unsigned i = 0; i < 4; ++i) planes[4 * p + i] = point[i];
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

inline constexpr unsigned stream_threads = block_threads / block_streams;

/// Packs `count` values of each stream, from value `first` on, into vectors that lie `stride` words apart. Some
/// threads share a stream.
template <class F>
__device__ void write_packed(const Layout& layout, const Shared<F>& shared, unsigned first, unsigned count, Word* out,
                             std::size_t stride) {
    const unsigned stream = threadIdx.x / stream_threads;
    const Stored<F>* const values = shared.values + stream * layout.value_stride<F>() + first;
    for (unsigned word = threadIdx.x % stream_threads; word * (word_bits / F::bits) < count; word += stream_threads)
        out[stream * stride + word] = packed_word<F>(values, count, word);
}

/// Advances states[stream][word], and writes outputs[stream][step][word]. Both have room for whole blocks.
template <class F>
__global__ void __launch_bounds__(block_threads, 1)
    run_steps(const Layout layout, const Tables tables, Word* states, Word* outputs, unsigned steps) {
    const Shared<F> shared(layout);
    const std::size_t stride = std::size_t{steps} * layout.output_words;
    Sums* const sums = tables.sums + blockIdx.x * layout.block_sums<F>();
    states += blockIdx.x * block_streams * layout.state_words;
    outputs += blockIdx.x * block_streams * stride;

    const unsigned stream = threadIdx.x / stream_threads;
    for (unsigned i = threadIdx.x % stream_threads; i < layout.variables; i += stream_threads) {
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
            multiply_chunk<F>(layout, tables.coefficients + slab * layout.slab_coefficients<F>(), shared.monomials,
                              slabs, sums);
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
