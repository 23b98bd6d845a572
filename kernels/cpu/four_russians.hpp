// The product of a public bit matrix and a secret one, by the method of the Four Russians.
//
// The secret rows are taken in groups. A table holds every XOR of a group's rows, and public bits choose the entry,
// so no address depends on a secret.
#pragma once

#include <cstring>

#include "kernels/cpu/simd.hpp"
#include "kernels/field/bitslice.hpp"

namespace quadlab::cpu::four_russians {

// Sixteen tables of 32 planes fill half of a 32 KiB L1 cache.
inline constexpr std::size_t group_size = 5;
inline constexpr std::size_t groups = 16;
inline constexpr std::size_t block_size = groups * group_size;

using Group = std::array<Plane, group_size>;
using Table = std::array<Plane, std::size_t{1} << group_size>;
using Tables = std::array<Table, groups>;

/// One block of a public row. Byte g holds the bits of group g, shifted so that 8 times the byte is the entry's offset:
/// x86 and Arm scale an index by 8 for free.
using Selectors = std::array<std::uint8_t, groups>;
inline constexpr std::size_t selector_shift = 2;

/// Gray code order takes one XOR per entry.
inline void fill(Table& table, const Group& rows) {
    const Group local = rows;
    Plane sum{};
    table[0] = sum;
    QUADLAB_UNROLL
    for (std::size_t i = 1; i < std::tuple_size_v<Table>; ++i) {
        sum ^= local[static_cast<std::size_t>(std::countr_zero(i))];
        table[i ^ (i >> 1)] = sum;
    }
}

/// Adds to each sum the secret rows that its selectors choose.
inline void accumulate(const Tables& tables, const Selectors* selectors, Plane* sums, std::size_t count) {
    const auto* const base = reinterpret_cast<const std::byte*>(tables.data());
    for (std::size_t row = 0; row < count; ++row) {
        Plane sum = sums[row];
        QUADLAB_UNROLL
        for (std::size_t g = 0; g < groups; ++g) {
            sum ^= *reinterpret_cast<const Plane*>(base + g * sizeof(Table) + std::size_t{8} * selectors[row][g]);
        }
        sums[row] = sum;
    }
}

}  // namespace quadlab::cpu::four_russians
