// The cost of solving polynomial equations with XL-Wiedemann, after Yang, Chen, Bernstein and Chen's analysis of QUAD.
//
// With v unknowns over GF(q) and equations of degrees d, the degree D is the lowest at which
//     G(t) = (1 - t^q)^v (1 - t)^(-v-1) * product of (1 - t^d) / (1 - t^(qd))
// has a coefficient of at most zero. T counts the monomials of degree at most D with every exponent below q, and lambda
// those of degree at most 2. The attack costs 3 lambda T^2 field multiplications.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace quadlab::security {

/// With no D up to this, a cost is unknown.
inline constexpr std::size_t max_degree = 512;

struct Equations {
    std::size_t degree;
    std::size_t count;
};

struct XlCost {
    std::size_t degree = 0;
    /// Variables that are tried by brute force first, which multiplies the cost by q for each.
    std::size_t guessed = 0;
    /// log2 of the number of field multiplications.
    double bits = 0;
};

struct XlCosts {
    std::optional<XlCost> plain;
    /// The cheapest over guessing 0 to n - 2 variables.
    std::optional<XlCost> best;
};

XlCosts xl_costs(std::uint64_t q, std::size_t variables, std::span<const Equations> equations);

/// XL without guessing.
struct XlSize {
    std::size_t degree = 0;
    /// log2 of T, and of the cost.
    double column_bits = 0;
    double bits = 0;
};

/// Entry v - 1 is for v unknowns.
std::vector<std::optional<XlSize>> xl_sizes(std::uint64_t q, std::size_t variables,
                                            std::span<const Equations> equations);

/// As many quadratic equations as unknowns have 2^v solutions in the field's closure, so over a large field G stays
/// positive. A polynomial in one unknown appears at degree 2^v. Empty unless that is below q and within max_degree.
std::optional<XlSize> square_xl_size(std::uint64_t q, std::size_t unknowns);

/// The monomials up to a degree, less the rank that random equations have there: G's coefficient, or zero once G has
/// had one that is not positive.
double xl_corank(std::uint64_t q, std::size_t unknowns, std::span<const Equations> equations, std::size_t degree);

/// The exact numbers behind a cost, in decimal.
struct XlWorking {
    /// The coefficients of G, up to degree D.
    std::vector<std::string> coefficients;
    /// T and lambda.
    std::string columns;
    std::string row_weight;
};

std::optional<XlWorking> xl_working(std::uint64_t q, std::size_t unknowns, std::span<const Equations> equations);

}  // namespace quadlab::security
