// Compiled with -mavx2 -mvpclmulqdq.
#include <immintrin.h>

#include "kernels/cpu/isa/carryless_loops.hpp"

namespace quadlab::cpu {
namespace {

struct Vpclmul {
    using Quads = std::uint64_t __attribute__((vector_size(32)));
    using Words = std::uint32_t __attribute__((vector_size(32)));

    template <int Selector>
    static Quads clmul(Quads a, Quads b) {
        return Quads(_mm256_clmulepi64_epi128(__m256i(a), __m256i(b), Selector));
    }
    template <int Selector>
    static Words select_words(Quads a, Quads b) {
        return Words(_mm256_shuffle_ps(__m256(a), __m256(b), Selector));
    }
    static Quads low_quads(Quads a, Quads b) { return Quads(_mm256_unpacklo_epi64(__m256i(a), __m256i(b))); }
};

}  // namespace

extern constexpr CarrylessLoops vpclmul_loops = CarrylessOn<Vpclmul>::loops("VPCLMULQDQ");

}  // namespace quadlab::cpu
