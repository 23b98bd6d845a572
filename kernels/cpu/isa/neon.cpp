// The baseline of 64-bit Arm has NEON.
#include <arm_neon.h>

#include "kernels/cpu/isa/byte_map_loops.hpp"
#include "kernels/cpu/isa/combination_loops.hpp"

namespace quadlab::cpu {
namespace {

struct Neon {
    using Quads = std::uint64_t __attribute__((vector_size(16)));

    static Quads broadcast(const std::uint8_t* table) { return Quads(vld1q_u8(table)); }
    static Quads high_halves(Quads bytes) { return Quads(vshrq_n_u8(uint8x16_t(bytes), 4)); }
    static Quads shuffle(Quads table, Quads indices) {
        return Quads(vqtbl1q_u8(uint8x16_t(table), uint8x16_t(indices)));
    }
};

}  // namespace

extern constexpr ByteMapLoops neon_maps = ByteMapsOn<ShuffleMaps<Neon>>::loops("NEON");
extern constexpr CombinationLoops neon_combinations = CombinationsOn<ShuffleMaps<Neon>>::loops(2.2, 1);

}  // namespace quadlab::cpu
