// Solving a sparse system by fixing one variable at a time, and simplifying after each. Sparse systems are far from the
// random ones that the strategies' forecasts assume, and often far easier.
#pragma once

#include <random>

#include "engine/solve/simplify.hpp"
#include "engine/solve/solver.hpp"

namespace quadlab::solve {

/// Whether under half as many products have a coefficient as in a random system.
bool is_sparse(const systems::MqSystem& system);

/// The variables, and how many at the start of them the equations determine. Those that follow are free: at a random
/// point, whatever a change to one of them does, the first ones can undo.
struct VariableOrder {
    IndexList variables;
    std::size_t bound = 0;
};

VariableOrder order_variables(const systems::MqSystem& system, std::mt19937_64& random);

/// The system is a simplified one. Gives up after that time. Effort::guesses counts the values that were tried.
Outcome branch(const systems::MqSystem& system, double seconds, const std::stop_token& stop);

}  // namespace quadlab::solve
