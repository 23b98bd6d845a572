// XL with guessing. It multiplies the equations by all monomials up to a degree, eliminates until a polynomial in one
// unknown is left, and goes on with each of its roots.
#pragma once

#include <stop_token>

#include "engine/solve/problem.hpp"
#include "engine/solve/strategy.hpp"

namespace quadlab::solve {

/// The degree, rows and columns are those that the largest matrix had reached when it gave its answer.
struct Effort {
    std::size_t degree = 0;
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::uint64_t guesses = 0;
    /// In elimination. Over GF(2), a multiplication is one bit of a row that is added.
    std::uint64_t multiplications = 0;
    double seconds = 0;
};

struct Outcome {
    std::optional<systems::Point> solution;
    /// Without a solution: whether there is certainly none.
    bool exhaustive = true;
    Effort effort;
};

/// Says why an outcome has no solution.
inline std::string why_unsolved(const Outcome& outcome) {
    return outcome.exhaustive ? "the system has no solution"
                              : "no solution was found, though the search was not exhaustive";
}

/// Takes the guesses made so far, a few times a second: from any of the threads, but from one at a time.
using SolveProgress = std::function<void(std::uint64_t)>;

/// Threads share the guesses. Throws Cancelled after a stop.
Outcome solve(const Problem& problem, const Strategy& strategy, std::size_t threads, const SolveProgress& progress,
              const std::stop_token& stop);

/// The quickest way to a zero of a system; empty if it is too large.
std::optional<Strategy> strategy_for(const systems::MqSystem& system);

/// Looks for a common zero. Throws an Error with the predicted cost if the system is too large.
Outcome solve(const systems::MqSystem& system, std::size_t threads, const SolveProgress& progress,
              const std::stop_token& stop);

}  // namespace quadlab::solve
