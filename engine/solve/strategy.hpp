// How many variables to guess, and what XL will then cost on this computer.
#pragma once

#include "engine/security/xl.hpp"
#include "engine/systems/mq_system.hpp"

namespace quadlab::solve {

/// What would take one thread longer is refused.
inline constexpr double max_seconds = 600;

/// The most columns of a matrix. It then takes about 130 MB.
constexpr double max_columns(systems::FiniteField field) { return field.order() == 2 ? 45'000 : 8'000; }

/// The solver's limits in words, for a refusal.
std::string describe_limits(systems::FiniteField field);

struct Strategy {
    std::size_t guessed = 0;
    /// Entry v - 1 is the degree for v unknowns. The last is that of the first matrix.
    std::vector<std::size_t> degrees;
    double columns = 0;
    /// The guesses that hold about one solution. With fewer equations than variables, that is not all of them.
    double guesses = 1;
    /// The estimator's figure for these guesses: log2 of the multiplications of XL-Wiedemann.
    double predicted_bits = 0;
    /// A forecast for one thread, if all those guesses are needed.
    double seconds = 0;

    std::size_t degree() const { return degrees.back(); }
};

/// One for each number of guesses that has a solving degree and a matrix within the limit, fewest guesses first.
std::vector<Strategy> strategies(systems::FiniteField field, std::size_t variables,
                                 std::span<const security::Equations> equations);

/// Empty if even that one is past max_seconds.
std::optional<Strategy> quickest(std::span<const Strategy> list);

}  // namespace quadlab::solve
