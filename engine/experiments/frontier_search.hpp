// The parameters that are worth measuring for the frontier of speed against security.
#pragma once

#include <stop_token>

#include "engine/bench/plan.hpp"
#include "engine/security/estimate.hpp"

namespace quadlab::bench {

/// The bits that are asked for, of the cipher or of the problem that its proofs reduce to.
struct Level {
    double bits = 128;
    bool of_underlying_problem = false;

    /// Zero if the cost is unknown.
    double bits_of(const security::Estimate& estimate) const {
        return of_underlying_problem ? underlying_bits(estimate).value_or(0) : estimate.low_end();
    }
};

/// The parameters that the papers measure, without term reduction.
std::vector<Parameters> papers_parameters();

/// Searches every field and n, and r from n/2 to its limit. The plan's points are those that the cost model favours at
/// the level, then the papers' own, then those from 64 to 256 bits, as far as the time allows. The search takes a part
/// of that time. Throws an Error if no parameters that can be run reach the level.
Plan frontier_plan(const Level& level, const Execution& execution, double seconds, const std::stop_token& stop);

}  // namespace quadlab::bench
