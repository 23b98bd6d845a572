// The inner loop of exhaustive search over GF(2).
//
// A word holds one bit of each of 32 equations. They are linear in a few inner variables. The loop walks through the
// outer variables by Gray code, which changes one at a time, and at each point asks whether the inner ones can be
// solved for. The walk is that of Bouillaguet et al., 2010, and the inner solving that of Bouillaguet and Sauvage,
// 2024.
#pragma once

#include <cstddef>

#include "kernels/api/device.hpp"

namespace quadlab::cpu {

inline constexpr std::size_t max_inner_variables = 12;
/// The fewest outer variables, whose 32 points fill a word of hits.
inline constexpr std::size_t min_outer_variables = 5;

/// Each lane has a starting point of its own. "By lane" arrays have a word for each lane in each entry.
struct GrayWalk {
    std::size_t inner, outer;
    /// By lane: the inner variables' coefficients, and then the constant.
    const std::uint32_t* start;
    /// By lane, outer + 1 entries: what the first flip of each outer variable adds to the constant. The loop changes
    /// it.
    std::uint32_t* changes;
    /// [outer + 1][inner + outer + 1]: the coefficients of each outer variable times each variable, padded with zeros.
    const std::uint32_t* products;
    /// By lane: bit i of entry e says that the equations can be solved at step 32 e + i.
    std::uint32_t* hits;
};

struct GrayLoops {
    std::size_t lanes;
    void (*walk)(const GrayWalk& job);
    /// What one test and addition of a register takes on a recent core, for forecasts.
    double nanoseconds;
};

/// The widest loops that the features allow.
const GrayLoops& gray_loops(CpuFeatures features);

}  // namespace quadlab::cpu
