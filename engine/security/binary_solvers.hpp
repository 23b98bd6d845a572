// The cost of two algorithms for quadratic equations over GF(2), as log2 of their bit operations.
// The counts follow the conventions of CryptographicEstimators 2.1.1, so that the two can be compared.
#pragma once

#include <cstddef>
#include <optional>

namespace quadlab::security {

/// Joux and Vitse's Crossbred, for n variables and m >= n equations. Empty if no parameters are admissible.
std::optional<double> crossbred_bits(std::size_t n, std::size_t m);

/// Dinur's second algorithm, for n variables and at least as many equations. Empty below four variables.
std::optional<double> dinur_bits(std::size_t n);

}  // namespace quadlab::security
