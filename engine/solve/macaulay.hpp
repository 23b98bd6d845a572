// XL's matrix, never written out: a row is an equation times a monomial, and a column is a monomial.
#pragma once

#include <random>

#include "engine/solve/lanes.hpp"
#include "engine/solve/search.hpp"

namespace quadlab::solve {

/// What the equations of one degree give to a square matrix.
struct RowShare {
    double rows, multipliers, terms;
};

/// One entry for each group of equations within the degree. Those of lower degrees have shorter rows, so they give as
/// many as can be independent.
std::vector<RowShare> share_rows(std::uint64_t q, std::size_t unknowns, std::span<const security::Equations> equations,
                                 std::size_t degree);

class Macaulay {
public:
    /// The square part takes its rows at random. `steps` are the polynomials of degree 2, 4, 8 and so on.
    Macaulay(const Lanes& lanes, const Monomials& monomials, std::span<const std::vector<SparsePolynomial>> steps,
             std::mt19937_64& random);

    /// The rows and the columns of the square part.
    std::size_t size() const { return size_; }
    /// The entries in its rows, each of which is multiplied once by multiply().
    std::uint64_t entries() const { return entries_; }

    /// `to` becomes the square part times `from`.
    void multiply(const Cells& from, Cells& to, const Means& means) const;

    /// Multiplies by all rows, and hands their cells over, some at a time.
    void multiply_all(const Cells& from, const std::function<void(const Cells&, std::size_t count)>& take) const;

private:
    struct Group {
        std::size_t equations;
        Factors factors;
        /// For each multiplier, the column of each term.
        IndexList columns;
    };
    /// Some rows with one multiplier.
    struct Band {
        std::uint32_t group, multiplier, first_row, rows;
    };

    Indices sources(std::size_t group, std::size_t multiplier) const;
    void add_bands(std::size_t rows, std::mt19937_64& random);

    const Lanes& lanes_;
    std::size_t size_;
    std::uint64_t entries_ = 0;
    std::vector<Group> groups_;
    std::vector<Band> bands_;
    /// For each row of the square part, its equation and its place.
    IndexList equations_, places_;
};

}  // namespace quadlab::solve
