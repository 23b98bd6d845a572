// The solver's loops for any CPU.
#include "kernels/cpu/isa/byte_map_loops.hpp"
#include "kernels/cpu/isa/combination_loops.hpp"
#include "kernels/cpu/isa/gray_loops.hpp"

namespace quadlab::cpu {
namespace {

struct Baseline {
    using Quads = std::uint64_t __attribute__((vector_size(16)));
    using Bytes = std::uint8_t __attribute__((vector_size(16)));

    static Quads broadcast(const std::uint8_t* table) {
        Quads quads;
        std::memcpy(&quads, table, sizeof quads);
        return quads;
    }
    static Quads high_halves(Quads bytes) { return (bytes >> 4) & 0x0F0F0F0F0F0F0F0F; }
    [[gnu::noinline]] static Quads shuffle(Quads table, Quads indices) {
        Bytes picked{};
        for (std::size_t i = 0; i < sizeof picked; ++i)
            picked[i] = Bytes(indices)[i] < sizeof picked ? Bytes(table)[Bytes(indices)[i]] : 0;
        return Quads(picked);
    }
};

}  // namespace

extern constexpr CombinationLoops baseline_combinations = CombinationsOn<ShuffleMaps<Baseline>>::loops(80, 1);
extern constexpr GrayLoops baseline_gray = GrayOn<Baseline>::loops(0.5);

}  // namespace quadlab::cpu
