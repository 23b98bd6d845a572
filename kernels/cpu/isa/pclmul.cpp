// Compiled with -mpclmul.
#include <immintrin.h>

#include "kernels/cpu/isa/carryless_loops.hpp"

namespace quadlab::cpu {
namespace {

struct Pclmul {
    using Quads = std::uint64_t __attribute__((vector_size(16)));
    using Words = std::uint32_t __attribute__((vector_size(16)));

    template <int Selector>
    static Quads clmul(Quads a, Quads b) {
        return Quads(_mm_clmulepi64_si128(__m128i(a), __m128i(b), Selector));
    }
    template <int Selector>
    static Words select_words(Quads a, Quads b) {
        return Words(_mm_shuffle_ps(__m128(a), __m128(b), Selector));
    }
    static Quads low_quads(Quads a, Quads b) { return Quads(_mm_unpacklo_epi64(__m128i(a), __m128i(b))); }
};

}  // namespace

extern constexpr CarrylessLoops pclmul_loops = CarrylessOn<Pclmul>::loops("PCLMULQDQ");

}  // namespace quadlab::cpu
