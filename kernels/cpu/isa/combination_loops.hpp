// CombinationLoops for any register width, under the rule at the top of carryless_loops.hpp.
#pragma once

#include <cstring>

#include "kernels/cpu/combination.hpp"

namespace quadlab::cpu {

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array would export inline functions.
/// Maps is ShuffleMaps or AffineMaps.
template <class Maps>
class CombinationsOn {
public:
    static constexpr CombinationLoops loops(double byte_nanoseconds, double residue_nanoseconds) {
        return {Maps::map_bytes, Maps::prepare, combine<false>, combine<true>, byte_nanoseconds, residue_nanoseconds};
    }

private:
    using Quads = typename Maps::Quads;
    // NOLINTNEXTLINE(modernize-use-using): GCC drops the attribute from an alias with a dependent size.
    typedef float Floats __attribute__((vector_size(sizeof(Quads))));

    /// A tile is `width` registers of each of up to `max_height` targets.
    static constexpr std::size_t width = sizeof(Quads) == line_bytes ? 1 : 2;
    static constexpr std::size_t max_height = sizeof(Quads) == line_bytes ? 8 : 4;
    /// A float holds the sum of this many products exactly.
    static constexpr std::size_t exact_terms = 512;

    template <class T>
    static T load(const std::uint8_t* from) {
        T value;
        std::memcpy(&value, from, sizeof value);
        return value;
    }

    /// Adding and subtracting 1.5 * 2^23 rounds to a whole number.
    static Quads reduced(Quads sum, float prime) {
        constexpr float rounder = 12582912;
        return Quads(Floats(sum) - prime * ((Floats(sum) * (1 / prime) + rounder) - rounder));
    }

    /// Adds columns `first` to `end` of one plane of the sources.
    template <bool IsPrime, std::size_t Height>
    static void add_columns(Quads (&tile)[Height * width], const std::uint8_t* const (&rows)[Height],
                            const std::uint32_t* sources, const std::uint8_t* from, std::size_t cell_bytes,
                            std::size_t first, std::size_t end, std::size_t skipped) {
        for (std::size_t c = first; c < end; ++c) {
            const std::uint8_t* const source = from + sources[c] * cell_bytes;
#pragma GCC unroll 16
            for (std::size_t i = 0; i < Height * width; ++i) {
                const auto part = load<Quads>(source + i % width * sizeof(Quads));
                if constexpr (IsPrime) {
                    tile[i] = Quads(Floats(tile[i]) + Floats(part) * load<float>(rows[i / width] + c * sizeof(float)));
                } else {
                    Maps::add(tile[i], Maps::load_map(rows[i / width] + (skipped + c) * Maps::map_bytes),
                              Maps::operand(part));
                }
            }
        }
    }

    template <bool IsPrime, std::size_t Height>
    static void combine_tile(const Combination& job, std::size_t first_row, std::size_t plane) {
        const std::size_t cell_bytes = job.planes * line_bytes;
        const std::size_t row_bytes = job.planes * job.columns * (IsPrime ? sizeof(float) : Maps::map_bytes);
        const std::uint8_t* rows[Height];
        std::uint8_t* targets[Height];
        for (std::size_t r = 0; r < Height; ++r) {
            rows[r] = job.matrix + (job.rows[first_row + r] * job.planes + plane) * row_bytes;
            targets[r] = reinterpret_cast<std::uint8_t*>(job.to + job.targets[first_row + r] * job.planes + plane);
        }
        for (std::size_t at = 0; at < job.length * cell_bytes;) {
            const std::uint8_t* const from = reinterpret_cast<const std::uint8_t*>(job.from) + at;
            Quads tile[Height * width];
#pragma GCC unroll 16
            for (std::size_t i = 0; i < Height * width; ++i)
                tile[i] = job.adds ? load<Quads>(targets[i / width] + at + i % width * sizeof(Quads)) : Quads{};
            for (std::size_t first = 0; IsPrime && first < job.columns; first += exact_terms) {
                const std::size_t end = first + exact_terms < job.columns ? first + exact_terms : job.columns;
                add_columns<IsPrime>(tile, rows, job.sources, from, line_bytes, first, end, 0);
#pragma GCC unroll 16
                for (Quads& sum : tile) sum = reduced(sum, job.prime);
            }
            for (std::size_t p = 0; !IsPrime && p < job.planes; ++p)
                add_columns<IsPrime>(tile, rows, job.sources, from + p * line_bytes, cell_bytes, 0, job.columns,
                                     p * job.columns);
#pragma GCC unroll 16
            for (std::size_t i = 0; i < Height * width; ++i)
                std::memcpy(targets[i / width] + at + i % width * sizeof(Quads), &tile[i], sizeof(Quads));
            at += width * sizeof(Quads);
            if (at % line_bytes == 0) at += cell_bytes - line_bytes;
        }
    }

    template <bool IsPrime, std::size_t Height = max_height>
    static void combine_rows(const Combination& job, std::size_t first_row, std::size_t height) {
        if constexpr (Height > 1) {
            if (height < Height) return combine_rows<IsPrime, Height - 1>(job, first_row, height);
        }
        for (std::size_t plane = 0; plane < job.planes; ++plane) combine_tile<IsPrime, Height>(job, first_row, plane);
    }

    /// The tiles are of nearly equal heights, since a low one wastes its loads.
    template <bool IsPrime>
    static void combine(const Combination& given) {
        const Combination job = given;
        for (std::size_t tiles = (job.count + max_height - 1) / max_height, row = 0; tiles > 0; --tiles) {
            const std::size_t height = (job.count - row) / tiles;
            combine_rows<IsPrime>(job, row, height);
            row += height;
        }
    }
};
// NOLINTEND(modernize-avoid-c-arrays)

}  // namespace quadlab::cpu
