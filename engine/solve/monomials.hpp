// The columns of a Macaulay matrix.
#pragma once

#include <cstdint>
#include <vector>

namespace quadlab::solve {

/// An index into Monomials. Zero is the constant, and lower degrees come first.
using Monomial = std::uint32_t;

/// The monomials up to a degree, over GF(q), where x^q = x.
class Monomials {
public:
    Monomials(std::uint64_t q, std::size_t unknowns, std::size_t degree);

    std::size_t unknowns() const { return unknowns_; }
    std::size_t degree() const { return counts_.size() - 1; }
    std::size_t size() const { return factors_.size(); }
    std::size_t count_up_to(std::size_t degree) const { return counts_[degree]; }

    static Monomial of_unknown(std::size_t i) { return static_cast<Monomial>(1 + i); }

    /// The two degrees add up to at most the limit.
    Monomial product(Monomial a, Monomial b) const {
        for (; b != 0; b = factors_[b].rest) a = multiples_[a * unknowns_ + factors_[b].unknown];
        return a;
    }

    /// Elimination runs from column 0 on. The powers of the last unknown come last, down to the constant, so a row
    /// that starts among them is a polynomial in that unknown alone.
    std::size_t column(Monomial monomial) const { return columns_[monomial]; }
    std::size_t first_univariate_column() const { return first_univariate_; }

private:
    struct Factors {
        Monomial rest;
        std::uint32_t unknown;
    };

    void order_columns(std::size_t powers);

    std::size_t unknowns_;
    std::vector<std::size_t> counts_{1};
    std::vector<Factors> factors_{{0, 0}};
    /// Each monomial below the top degree, times each unknown.
    std::vector<Monomial> multiples_;
    std::vector<std::uint32_t> columns_;
    std::size_t first_univariate_ = 0;
};

}  // namespace quadlab::solve
