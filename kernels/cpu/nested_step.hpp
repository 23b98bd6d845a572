// A step of 256 bitsliced streams over GF(2), without forming a monomial:
//     y = sum over i of x_i (sum over j <= i of a_ij x_j).
// The secret matrix has a row for each variable instead of each term, so a table is filled once and serves every i.
#pragma once

#include <vector>

#include "kernels/api/resource.hpp"
#include "kernels/api/secret.hpp"
#include "kernels/api/system.hpp"
#include "kernels/cpu/four_russians.hpp"

namespace quadlab::cpu {

/// The variables j go by in blocks whose tables fill half of a 32 KiB L1 cache.
class NestedStep {
    static constexpr std::size_t group_size = 6;
    static constexpr std::size_t block_tables = 8;
    using Table = SumTable<group_size>;

public:
    static constexpr Demand demand_per_bit{Resource::logic, 1.0 / group_size};

    struct Scratch {
        /// The variables and the polynomials' values, both padded.
        SecretVector<Plane> x, y;
        SecretVector<Table> tables;
    };

    NestedStep(const Device& device, const System& system);

    std::string_view name() const { return simd_.name(); }
    std::size_t table_bytes() const { return selectors_.size(); }
    Scratch allocate() const;
    void evaluate(const Plane* x, Plane* y, Scratch& scratch) const;

private:
    /// The polynomials that are summed together.
    static constexpr std::size_t tile = 4;
    static constexpr std::size_t block_variables = block_tables * group_size;
    using Tile = std::array<Plane, tile>;

    /// Within its own block, variable i needs only the tables up to its own. They come in pairs.
    static constexpr std::size_t tables_for(std::size_t i, std::size_t first) {
        return std::min(block_tables, round_up((i - first) / group_size + 1, 2));
    }

    template <std::size_t Tables>
    static const std::uint8_t* add_rows(std::span<const Plane> x, const Table* tables, const std::uint8_t* selectors,
                                        Tile& y);

    Simd simd_;
    std::size_t variables_;
    std::size_t polynomials_;
    /// In the order of their use: by block, tile, i, table and polynomial.
    std::vector<std::uint8_t> selectors_;
};

}  // namespace quadlab::cpu
