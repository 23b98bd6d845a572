// Two ways to multiply a public bit matrix by a block of a secret one, whose rows are planes.
//
// A block is some groups of secret rows, and each public row has a selector byte for each group. A product says how
// many there are of both, where a selector lies, and how the secret and the sums are arranged while it works.
//
// The secret rows are one form of the monomials: the sum of some planes of a point.
#pragma once

#include "kernels/api/resource.hpp"
#include "kernels/cpu/affine.hpp"
#include "kernels/cpu/four_russians.hpp"
#include "kernels/cpu/point_arithmetic.hpp"

namespace quadlab::cpu {

class FourRussians {
public:
    // Eight tables of 32 planes leave most of a 32 KiB L1 cache to the sums, and to a second thread on the core.
    static constexpr std::size_t group_size = 5;
    static constexpr std::size_t block_groups = 8;
    using Table = SumTable<group_size>;
    using Scratch = std::array<Table, block_groups>;
    static constexpr std::size_t selector_shift = Table::selector_shift;
    static constexpr Demand demand_per_bit{Resource::logic, 1.0 / group_size};
    /// Rows are handled in multiples of this.
    static constexpr std::size_t row_unit = 4;

    explicit FourRussians(const Device& device) : name_(Simd(device).name()) {}
    std::string_view name() const { return name_; }

    static constexpr std::size_t position(std::size_t row, std::size_t group) {
        return (row / row_unit * block_groups + group) * row_unit + row % row_unit;
    }
    static void arrange_secret(std::span<Plane> /*rows*/) {}
    static void restore_sums(std::span<Plane> /*sums*/) {}

    /// Adds to each sum the secret rows that its selectors choose.
    static void accumulate(const std::uint8_t* selectors, Sliced<const Plane> point, std::size_t form,
                           std::span<Plane> sums, Scratch& tables) {
        with_form(point, form, [&](const auto& secret) {
            for (std::size_t g = 0; g < block_groups; ++g)
                tables[g].fill([&](std::size_t i) { return secret(g * group_size + i); });
        });
        for (std::size_t row = 0; row < sums.size(); row += row_unit, selectors += row_unit * block_groups) {
            std::array<Plane, row_unit> tile;
            QUADLAB_UNROLL
            for (std::size_t i = 0; i < row_unit; ++i) tile[i].v = sums[row + i].v;
            __builtin_prefetch(selectors + prefetch_bytes);
            add_entries<block_groups>(tables.data(), selectors, tile);
            QUADLAB_UNROLL
            for (std::size_t i = 0; i < row_unit; ++i) sums[row + i].v = tile[i].v;
        }
    }

private:
    std::string_view name_;
};

/// GFNI. Transposing eight planes gives a band, in which a byte holds eight rows of one stream.
class AffineProduct {
public:
    static constexpr std::size_t group_size = 8;
    static constexpr std::size_t block_groups = AffineLoops::secret_bands;
    static constexpr std::size_t selector_shift = 0;
    static constexpr Demand demand_per_bit{Resource::affine, 1};
    static constexpr std::size_t row_unit = group_size;

    using Scratch = std::array<Plane, block_groups * group_size>;
    static_assert(group_size * sizeof(Plane) == AffineLoops::band_bytes);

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

    void accumulate(const std::uint8_t* selectors, Sliced<const Plane> point, std::size_t form, std::span<Plane> sums,
                    Scratch& room) const {
        const Plane* const secret = form_from(point, form, room.size(), room.data());
        loops_.accumulate(selectors, reinterpret_cast<const std::byte*>(secret), AffineLoops::band_bytes,
                          reinterpret_cast<std::byte*>(sums.data()), sums.size() / group_size);
    }

private:
    AffineLoops loops_;
};

}  // namespace quadlab::cpu
