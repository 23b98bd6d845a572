// Coppersmith's block version of Wiedemann's method, which finds the kernel of a matrix from products with it alone.
#pragma once

#include "engine/solve/echelon.hpp"
#include "engine/solve/macaulay.hpp"
#include "kernels/field/roots.hpp"

namespace quadlab::solve {

/// The vectors that all of XL's rows take to zero. A solution's monomials are one of them.
class NullSpace {
public:
    /// Takes about 3T / w products of the matrix with w vectors.
    NullSpace(const Lanes& lanes, const Macaulay& matrix, std::mt19937_64& random, const Means& means);

    /// False if the method failed, as it does where the square part's kernel is too large for the lanes. Otherwise, the
    /// chance that a vector was missed is below one in a million.
    bool is_whole() const { return is_whole_; }
    std::uint64_t multiplications() const { return multiplications_; }

    /// The coefficients of the shortest sum of the first of these monomials that is zero on every vector.
    std::optional<Polynomial> relation(std::span<const Monomial> monomials) const;

private:
    void find_constraints(const Macaulay& matrix, const Means& means);

    const Lanes& lanes_;
    /// Each lane is a vector of the square part's kernel.
    Cells vectors_;
    /// The sums of lanes that the other rows take to zero too are those that these take to zero.
    std::vector<std::vector<Element>> constraints_;
    bool is_whole_ = false;
    std::uint64_t multiplications_ = 0;
};

}  // namespace quadlab::solve
