// From a user's system to its hardness, and to a point at which every polynomial is zero.
#pragma once

#include "engine/security/system_figures.hpp"
#include "engine/solve/simplify.hpp"
#include "engine/solve/solver.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::solve {

/// All of it is about the simplified system.
struct Assessment {
    Simplified simplified;
    Allowance allowance;
    /// Empty if nothing is left to solve, or if it is too large.
    std::optional<Strategy> strategy;
    /// Why it is too large; empty if it is not.
    std::string refusal;
    /// A short search by branching comes first, even if it is too large.
    bool is_sparse = false;
    std::vector<security::Figure> figures;
    std::string caveat;

    bool is_settled() const { return simplified.is_contradictory || simplified.system.polynomials() == 0; }
    /// What solving it takes, such as "takes up to about 3 s and 20 MiB, by XL with Wiedemann's method".
    std::string forecast() const;
};

/// Throws a UsageError if the algorithm does not suit the field.
Assessment assess(const systems::MqSystem& system, const Allowance& allowance, const std::stop_token& stop = {});

struct Solved {
    systems::Point solution;
    /// Such as "by XL with Wiedemann's method, at degree 5 with 20349 columns".
    std::string how;
    double seconds = 0;
    /// As in Effort.
    std::uint64_t multiplications = 0;
};

/// It speaks of that share alone.
class NoSolution : public Error {
public:
    explicit NoSolution(const Share& share = {});
};

/// Searches the allowance's share. Throws NoSolution, or an Error that says that the system is too large, or that the
/// solver gave up.
Solved solve(const Assessment& assessment, const SolveProgress& progress = {}, const std::stop_token& stop = {});

}  // namespace quadlab::solve
