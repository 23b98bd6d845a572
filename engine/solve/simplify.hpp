// A system without what makes it look larger than it is: dependent rows, linear equations and unused variables.
#pragma once

#include <stop_token>

#include "engine/solve/lanes.hpp"

namespace quadlab::solve {

/// A change of variables. Each old variable is a sum of multiples of the new ones.
struct Substitution {
    struct Summand {
        /// `variables` stands for the constant 1.
        std::size_t variable;
        Element factor;
    };

    std::size_t variables = 0;
    std::vector<std::vector<Summand>> images;

    /// The listed variables remain, in that order. The others of the `old` ones become zero.
    static Substitution keeping(std::size_t old, Indices kept);

    /// Over GF(2), the result has no squares.
    systems::MqSystem apply(const systems::MqSystem& system, Indices rows, const std::stop_token& stop) const;
    /// The old variables' values at a point in the new ones.
    systems::Point lift(systems::FiniteField field, const systems::Point& point) const;
};

struct Simplified {
    /// Its polynomials are independent, no sum of them is linear, and every variable occurs. It may be empty.
    systems::MqSystem system;
    /// The equations add up to 1 = 0.
    bool is_contradictory = false;
    std::size_t dependent_rows = 0;
    std::size_t linear_equations = 0;
    std::size_t unused_variables = 0;
    std::vector<Substitution> steps;

    /// Substitutes, and simplifies again.
    void change(Substitution substitution, const std::stop_token& stop);
    /// A solution of the system that was given, from one of this.
    systems::Point lift(systems::Point point) const;
};

Simplified simplify(const systems::MqSystem& system, const std::stop_token& stop = {});

/// Such as "5 polynomials in 5 variables, after 5 dependent rows were dropped". Empty if nothing was found.
std::string describe(const Simplified& simplified);

}  // namespace quadlab::solve
