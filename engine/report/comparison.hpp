// Two runs side by side, from one computer or from two.
#pragma once

#include "engine/report/run_table.hpp"

namespace quadlab::bench {

/// Two measured cases with the same parameters.
struct Match {
    std::size_t in_a = 0;
    std::size_t in_b = 0;
    /// B's rate over A's.
    double ratio = 1;
    /// The ratio may be this factor higher or lower, at 95%, as far as the samples show. Empty with a single sample.
    std::optional<double> uncertainty;

    /// B is "faster", "slower" or "unclear" within the uncertainty; without one, "unknown".
    std::string_view verdict() const;
};

struct Comparison {
    Run a, b;
    std::vector<Match> matches;
    /// The positions of the cases that have no measured partner. A skipped case is in neither list.
    std::vector<std::size_t> only_a, only_b;
};

/// Cases match if their method and parameters do. Where both plans left the threads or the streams to the computer,
/// those may differ.
Comparison compare(Run a, Run b);

/// The matches, and then the unmatched cases.
Table tabulate(const Comparison& comparison, const RateUnit& unit);

}  // namespace quadlab::bench
