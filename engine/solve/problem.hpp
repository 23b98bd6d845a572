// Equations to solve, and the same as polynomials once some variables are fixed.
#pragma once

#include <functional>

#include "engine/solve/monomials.hpp"
#include "engine/systems/mq_system.hpp"

namespace quadlab::solve {

/// After i + 1 steps, the system's polynomials from `first_output` on have the values targets[i]. Between steps, its
/// first n values become the variables. So step i gives equations of degree 2^(i + 1).
struct Problem {
    const systems::MqSystem& system;
    std::size_t first_output = 0;
    std::vector<systems::Point> targets;
    /// The last word on a candidate. Several threads may ask at once.
    std::function<bool(const systems::Point&)> accepts;
};

/// Asks for a point at which every polynomial is zero. The system must outlive the result.
Problem zero_problem(const systems::MqSystem& system);

struct SparseTerm {
    Monomial monomial;
    Element coefficient;
};
using SparsePolynomial = std::vector<SparseTerm>;

/// Works out each step's equations when they are first wanted, since a wrong guess often fails on the quadratic ones.
class Expansion {
public:
    /// The variables from `unknowns` on have their values in `point`.
    Expansion(const Problem& problem, const Monomials& monomials, const systems::Point& point, std::size_t unknowns);

    /// Polynomials that must be zero. The monomials must reach the step's degree.
    const std::vector<SparsePolynomial>& equations(std::size_t step);

private:
    std::vector<SparsePolynomial> apply(std::size_t first_row, std::size_t rows, std::size_t degree) const;

    const Problem& problem_;
    const Monomials& monomials_;
    /// The variables before the latest step that was worked out, and then 1.
    std::vector<SparsePolynomial> state_;
    std::vector<std::vector<SparsePolynomial>> steps_;
};

}  // namespace quadlab::solve
