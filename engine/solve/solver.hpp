// Runs a strategy: it hands guesses to threads, until one of them finds a solution.
#pragma once

#include "engine/solve/search.hpp"

namespace quadlab::solve {

struct Outcome {
    std::optional<systems::Point> solution;
    /// Without a solution: whether there is certainly none.
    bool exhaustive = true;
    Effort effort;
};

struct Progress {
    /// Of the work that the forecast allows for. A solution may come at any time before the end.
    double share = 0;
    double seconds_left = 0;
};

/// Such as "34%, at most about 12 s left".
std::string describe(const Progress& progress);

/// It is called a few times a second: from any of the threads, but from one at a time.
using SolveProgress = std::function<void(const Progress&)>;

/// Throws Cancelled after a stop.
Outcome solve(const Problem& problem, const Strategy& strategy, const Allowance& allowance,
              const SolveProgress& progress, const std::stop_token& stop);

}  // namespace quadlab::solve
