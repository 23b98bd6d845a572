// GrayLoops for any register width, under the rule at the top of carryless_loops.hpp.
#pragma once

#include <cstring>

#include "kernels/cpu/gray_code.hpp"

namespace quadlab::cpu {

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array would export inline functions.
/// Isa gives the vector type Quads.
template <class Isa>
class GrayOn {
public:
    static constexpr GrayLoops loops(double nanoseconds) { return {lanes, walk<>, nanoseconds}; }

private:
    static constexpr std::size_t lanes = sizeof(typename Isa::Quads) / sizeof(std::uint32_t);
    // NOLINTNEXTLINE(modernize-use-using): GCC drops the attribute from an alias with a dependent size.
    typedef std::uint32_t Words __attribute__((vector_size(sizeof(typename Isa::Quads))));

    static Words load(const std::uint32_t* by_lane, std::size_t entry) {
        Words words;
        std::memcpy(&words, by_lane + entry * lanes, sizeof words);
        return words;
    }

    /// What is left of the constant once the columns are eliminated from it. It is zero if there is a solution.
    template <std::size_t Inner>
    static Words remainder(const Words (&columns)[Inner + 1]) {
        Words work[Inner + 1];
#pragma GCC unroll 16
        for (std::size_t i = 0; i <= Inner; ++i) work[i] = columns[i];
#pragma GCC unroll 16
        for (std::size_t i = 0; i != Inner; ++i) {
            const Words pivot = work[i] & -work[i];
#pragma GCC unroll 16
            for (std::size_t j = i + 1; j <= Inner; ++j) work[j] = (work[j] & pivot) == 0 ? work[j] : work[j] ^ work[i];
        }
        return work[Inner];
    }

    template <std::size_t Inner = 0>
    static void walk(const GrayWalk& given) {
        if constexpr (Inner < max_inner_variables) {
            if (given.inner != Inner) return walk<Inner + 1>(given);
        }
        const GrayWalk job = given;
        const std::uint32_t steps = 1U << job.outer;
        Words columns[Inner + 1];
#pragma GCC unroll 16
        for (std::size_t i = 0; i <= Inner; ++i) columns[i] = load(job.start, i);
        for (std::uint32_t step = 0; step < steps;) {
            Words hits{};
            for (std::uint32_t bit = 1; bit != 0; bit <<= 1) {
                hits = remainder<Inner>(columns) == 0 ? hits | bit : hits;
                ++step;
                // Since this variable's last flip, the one of the step's second bit has changed, and no other.
                const int flipped = __builtin_ctz(step);
                const int other = __builtin_ctz((step & (step - 1)) | steps);
                const std::uint32_t* const products = job.products + flipped * (Inner + job.outer + 1);
                const Words change = load(job.changes, flipped) ^ products[Inner + other];
                std::memcpy(job.changes + flipped * lanes, &change, sizeof change);
                columns[Inner] ^= change;
#pragma GCC unroll 16
                for (std::size_t i = 0; i != Inner; ++i) columns[i] ^= products[i];
            }
            std::memcpy(job.hits + (step / 32 - 1) * lanes, &hits, sizeof hits);
        }
    }
};
// NOLINTEND(modernize-avoid-c-arrays)

}  // namespace quadlab::cpu
