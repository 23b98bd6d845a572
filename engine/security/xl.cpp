#include "engine/security/xl.hpp"

#include <gmpxx.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace quadlab::security {
namespace {

/// A power series in t with exact coefficients, cut off after max_degree.
class Series {
public:
    /// 1 / (1 - t).
    Series() : coefficients_(max_degree + 1, 1) {}

    const mpz_class& operator[](std::size_t degree) const { return coefficients_[degree]; }

    /// Multiplies by (1 - t^up) / (1 - t^down).
    void scale(std::uint64_t up, std::uint64_t down) {
        for (std::size_t i = max_degree; i >= up; --i) coefficients_[i] -= coefficients_[i - up];
        for (std::size_t i = down; i <= max_degree; ++i) coefficients_[i] += coefficients_[i - down];
    }

    std::optional<std::size_t> first_non_positive() const {
        const auto found = std::ranges::find_if(coefficients_, [](const mpz_class& c) { return sgn(c) <= 0; });
        if (found == coefficients_.end()) return std::nullopt;
        return found - coefficients_.begin();
    }

private:
    std::vector<mpz_class> coefficients_;
};

double log2(const mpz_class& value) {
    long exponent = 0;
    const double mantissa = mpz_get_d_2exp(&exponent, value.get_mpz_t());
    return std::log2(mantissa) + static_cast<double>(exponent);
}

}  // namespace

XlCosts xl_costs(Field field, std::size_t variables, std::span<const Equations> equations) {
    const std::uint64_t q = std::uint64_t{1} << field.bits;
    Series monomials;  // Coefficient D counts those of degree at most D.
    Series g;
    for (const auto [degree, count] : equations) {
        for (std::size_t i = 0; i < count; ++i) g.scale(degree, q * degree);
    }

    // Each further unknown multiplies both series by (1 - t^q) / (1 - t), so one pass covers every number of guesses.
    XlCosts costs;
    for (std::size_t unknowns = 1; unknowns <= variables; ++unknowns) {
        monomials.scale(q, 1);
        g.scale(q, 1);
        const std::size_t guessed = variables - unknowns;
        const std::optional<std::size_t> degree = g.first_non_positive();
        if (!degree || (unknowns < 2 && guessed != 0)) continue;

        const double solving = log2(3 * monomials[2]) + 2 * log2(monomials[*degree]);
        const XlCost cost{*degree, guessed, solving + static_cast<double>(guessed * field.bits)};
        if (guessed == 0) costs.plain = cost;
        if (!costs.best || cost.bits <= costs.best->bits) costs.best = cost;
    }
    return costs;
}

}  // namespace quadlab::security
