// Compiled with -mavx512f -mavx512bw -mvpclmulqdq.
#include <immintrin.h>

#include "kernels/cpu/isa/carryless_loops.hpp"

namespace quadlab::cpu {
namespace {

struct Vpclmul512 {
    using Quads = std::uint64_t __attribute__((vector_size(64)));
    using Words = std::uint32_t __attribute__((vector_size(64)));

    template <int Selector>
    static Quads clmul(Quads a, Quads b) {
        return Quads(_mm512_clmulepi64_epi128(__m512i(a), __m512i(b), Selector));
    }
    template <int Selector>
    static Words select_words(Quads a, Quads b) {
        return Words(_mm512_shuffle_ps(__m512(a), __m512(b), Selector));
    }
    // GCC 12 raises a false warning inside _mm512_unpacklo_epi64.
    static Quads low_quads(Quads a, Quads b) {
        return Quads(_mm512_maskz_unpacklo_epi64(0xFF, __m512i(a), __m512i(b)));
    }
};

}  // namespace

extern constexpr CarrylessLoops vpclmul512_loops = CarrylessOn<Vpclmul512>::loops("VPCLMULQDQ, AVX-512");

}  // namespace quadlab::cpu
