// Two ways to multiply a public bit matrix by a block of a secret one, whose rows are planes.
//
// A block is 16 groups of secret rows, and each public row has a selector byte for each group. A product says how many
// rows make a group, where a selector lies, and how the secret and the sums are arranged while it works.
#pragma once

#include "kernels/api/resource.hpp"
#include "kernels/cpu/affine.hpp"
#include "kernels/cpu/four_russians.hpp"

namespace quadlab::cpu {

inline constexpr std::size_t block_groups = 16;

class FourRussians {
public:
    // Sixteen tables of 32 planes fill half of a 32 KiB L1 cache.
    static constexpr std::size_t group_size = 5;
    using Table = SumTable<group_size>;
    using Scratch = std::array<Table, block_groups>;
    static constexpr std::size_t selector_shift = Table::selector_shift;
    static constexpr Demand demand_per_bit{Resource::logic, 1.0 / group_size};
    /// Rows are handled in multiples of this.
    static constexpr std::size_t row_unit = 2;

    explicit FourRussians(const Device& device) : name_(Simd(device).name()) {}
    std::string_view name() const { return name_; }

    static constexpr std::size_t position(std::size_t row, std::size_t group) {
        return (row / row_unit * block_groups + group) * row_unit + row % row_unit;
    }
    static void arrange_secret(std::span<Plane> /*rows*/) {}
    static void restore_sums(std::span<Plane> /*sums*/) {}

    /// Adds to each sum the secret rows that its selectors choose.
    static void accumulate(const std::uint8_t* selectors, const Plane* secret, std::span<Plane> sums, Scratch& tables) {
        for (std::size_t g = 0; g < block_groups; ++g) tables[g].fill(secret + g * group_size);
        for (std::size_t row = 0; row < sums.size(); row += row_unit, selectors += row_unit * block_groups) {
            std::array<Plane, row_unit> pair{sums[row], sums[row + 1]};
            __builtin_prefetch(selectors + prefetch_bytes);
            add_entries<block_groups>(tables.data(), selectors, pair);
            sums[row] = pair[0], sums[row + 1] = pair[1];
        }
    }

private:
    std::string_view name_;
};

/// GFNI. Transposing eight planes gives a band, in which a byte holds eight rows of one stream.
class AffineProduct {
public:
    static constexpr std::size_t group_size = 8;
    static constexpr std::size_t selector_shift = 0;
    static constexpr Demand demand_per_bit{Resource::affine, 1};
    static constexpr std::size_t row_unit = group_size * AffineLoops::unit;

    struct Scratch {};
    static_assert(group_size * sizeof(Plane) == AffineLoops::band_bytes && block_groups == AffineLoops::secret_bands);

    explicit AffineProduct(const Device& device) : loops_(affine_loops(device.features)) {}
    std::string_view name() const { return loops_.name; }

    static constexpr std::size_t position(std::size_t row, std::size_t group) {
        return (row / 8 * block_groups + group) * 8 + 7 - row % 8;
    }

    static void arrange_secret(std::span<Plane> rows) {
        for (std::size_t first = 0; first < rows.size(); first += group_size) {
            std::array<Plane, group_size> band;
            QUADLAB_UNROLL
            for (std::size_t i = 0; i < group_size; ++i) band[i].v = rows[first + i].v;
            transpose(band);
            QUADLAB_UNROLL
            for (std::size_t i = 0; i < group_size; ++i) rows[first + i].v = band[i].v;
        }
    }

    static void restore_sums(std::span<Plane> sums) { arrange_secret(sums); }

    void accumulate(const std::uint8_t* selectors, const Plane* secret, std::span<Plane> sums,
                    Scratch& /*scratch*/) const {
        loops_.accumulate(selectors, reinterpret_cast<const std::byte*>(secret), AffineLoops::band_bytes,
                          reinterpret_cast<std::byte*>(sums.data()), sums.size() / group_size);
    }

private:
    AffineLoops loops_;
};

}  // namespace quadlab::cpu
