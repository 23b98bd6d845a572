// Compiled with -mavx2 -mgfni.
#include <immintrin.h>

#include "kernels/cpu/isa/affine_loops.hpp"
#include "kernels/cpu/isa/byte_map_loops.hpp"
#include "kernels/cpu/isa/combination_loops.hpp"

namespace quadlab::cpu {
namespace {

struct Gfni {
    using Quads = std::uint64_t __attribute__((vector_size(32)));

    static Quads affine(Quads bytes, Quads matrices) {
        return Quads(_mm256_gf2p8affine_epi64_epi8(__m256i(bytes), __m256i(matrices), 0));
    }
    static Quads add(Quads a, Quads b, Quads c) { return a ^ b ^ c; }
};

}  // namespace

extern constexpr AffineLoops gfni_loops = AffineOn<Gfni>::loops("GFNI");
extern constexpr ByteMapLoops gfni_maps = ByteMapsOn<AffineMaps<Gfni>>::loops("GFNI");
extern constexpr CombinationLoops gfni_combinations = CombinationsOn<AffineMaps<Gfni>>::loops(0.45, 0.5);

}  // namespace quadlab::cpu
