// Compiled with -march=armv8-a+crypto.
#include <arm_neon.h>

#include "kernels/cpu/isa/carryless_loops.hpp"

namespace quadlab::cpu {
namespace {

/// The selectors are those of x86.
struct Pmull {
    using Quads = std::uint64_t __attribute__((vector_size(16)));
    using Words = std::uint32_t __attribute__((vector_size(16)));

    // The instructions take both low halves or both high halves, so a mixed product first swaps those of `a`.
    template <int Selector>
    static Quads clmul(Quads a, Quads b) {
        constexpr bool high = (Selector & 0x10) != 0;
        if constexpr (((Selector & 1) != 0) != high) a = Quads(vextq_u64(uint64x2_t(a), uint64x2_t(a), 1));
        return high ? Quads(vmull_high_p64(poly64x2_t(a), poly64x2_t(b))) : Quads(vmull_p64(a[0], b[0]));
    }
    template <int Selector>
    static Words select_words(Quads a, Quads b) {
        static_assert(Selector == 0x88 || Selector == 0xDD, "The even words, or the odd ones.");
        return Words(Selector == 0x88 ? vuzp1q_u32(uint32x4_t(a), uint32x4_t(b))
                                      : vuzp2q_u32(uint32x4_t(a), uint32x4_t(b)));
    }
    static Quads low_quads(Quads a, Quads b) { return Quads(vzip1q_u64(uint64x2_t(a), uint64x2_t(b))); }
};

}  // namespace

extern constexpr CarrylessLoops pmull_loops = CarrylessOn<Pmull>::loops("PMULL");

}  // namespace quadlab::cpu
