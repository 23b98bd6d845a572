// Two ways to multiply a public bit matrix by a block of a secret one, whose rows are planes.
//
// A block is 16 groups of secret rows, and each public row has a selector byte for each group. A product says how many
// rows make a group, where a selector lies, and how the secret and the sums are arranged while it works.
#pragma once

#include <cstring>

#include "kernels/api/resource.hpp"
#include "kernels/cpu/affine.hpp"
#include "kernels/cpu/simd.hpp"
#include "kernels/field/bitslice.hpp"

namespace quadlab::cpu {

inline constexpr std::size_t block_groups = 16;

/// The method of the Four Russians. A table holds every XOR of a group's rows, and the selector chooses the entry, so
/// no address depends on a secret.
class FourRussians {
public:
    // Sixteen tables of 32 planes fill half of a 32 KiB L1 cache.
    static constexpr std::size_t group_size = 5;
    /// Eight times a selector is its entry's offset: x86 and Arm scale an index by 8 for free.
    static constexpr std::size_t selector_shift = 2;
    static constexpr Demand demand_per_bit{Resource::logic, 1.0 / group_size};

    using Group = std::array<Plane, group_size>;
    using Table = std::array<Plane, std::size_t{1} << group_size>;
    using Scratch = std::array<Table, block_groups>;

    explicit FourRussians(const Device& device) : name_(Simd(device).name()) {}
    std::string_view name() const { return name_; }

    static constexpr std::size_t position(std::size_t row, std::size_t group) { return row * block_groups + group; }
    static void arrange_secret(Group& /*group*/) {}
    static void restore_sums(std::span<Plane> /*sums*/) {}

    /// Adds to each sum the secret rows that its selectors choose. The groups lie `stride` groups apart.
    static void accumulate(const std::uint8_t* selectors, const Group* secret, std::size_t stride,
                           std::span<Plane> sums, Scratch& tables) {
        for (std::size_t g = 0; g < block_groups; ++g) fill(tables[g], secret[g * stride]);
        const auto* const base = reinterpret_cast<const std::byte*>(tables.data());
        for (Plane& total : sums) {
            Plane sum = total;
            // Loads are the bottleneck, so four selectors share one.
            QUADLAB_UNROLL
            for (std::size_t first = 0; first < block_groups; first += sizeof(Word)) {
                Word word = 0;
                std::memcpy(&word, selectors + first, sizeof word);
                QUADLAB_UNROLL
                for (std::size_t i = 0; i < sizeof word; ++i) {
                    const std::size_t selector = (word >> (8 * i)) & 255;
                    sum ^= *reinterpret_cast<const Plane*>(base + (first + i) * sizeof(Table) + 8 * selector);
                }
            }
            total = sum;
            selectors += block_groups;
        }
    }

private:
    /// Gray code order takes one XOR per entry.
    static void fill(Table& table, const Group& rows) {
        const Group local = rows;
        Plane sum{};
        table[0] = sum;
        QUADLAB_UNROLL
        for (std::size_t i = 1; i < std::tuple_size_v<Table>; ++i) {
            sum ^= local[static_cast<std::size_t>(std::countr_zero(i))];
            table[i ^ (i >> 1)] = sum;
        }
    }

    std::string_view name_;
};

/// GFNI. Transposing eight planes gives a band, in which a byte holds eight rows of one stream.
class AffineProduct {
public:
    static constexpr std::size_t group_size = 8;
    static constexpr std::size_t selector_shift = 0;
    static constexpr Demand demand_per_bit{Resource::affine, 1};

    using Group = std::array<Plane, group_size>;
    struct Scratch {};
    static_assert(sizeof(Group) == AffineLoops::band_bytes && block_groups == AffineLoops::secret_bands);

    explicit AffineProduct(const Device& device) : loops_(affine_loops(device.features)) {}
    std::string_view name() const { return loops_.name; }

    static constexpr std::size_t position(std::size_t row, std::size_t group) {
        return (row / 8 * block_groups + group) * 8 + 7 - row % 8;
    }

    static void arrange_secret(Group& group) { transpose(group); }

    static void restore_sums(std::span<Plane> sums) {
        for (std::size_t first = 0; first < sums.size(); first += group_size) {
            Group band;
            std::memcpy(&band, &sums[first], sizeof band);
            transpose(band);
            std::memcpy(&sums[first], &band, sizeof band);
        }
    }

    /// It adds to the selectors' padding too, so the sums must have room up to a multiple of 16.
    void accumulate(const std::uint8_t* selectors, const Group* secret, std::size_t stride, std::span<Plane> sums,
                    Scratch& /*scratch*/) const {
        loops_.accumulate(selectors, reinterpret_cast<const std::byte*>(secret), stride * sizeof(Group),
                          reinterpret_cast<std::byte*>(sums.data()), divide_up(sums.size(), group_size));
    }

private:
    AffineLoops loops_;
};

}  // namespace quadlab::cpu
