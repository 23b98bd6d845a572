// The index tables of Tanaka, Yasuda and Sakurai's pipeline, for the CPU and the GPU.
#pragma once

#include "kernels/api/system.hpp"
#include "kernels/field/basis.hpp"

namespace quadlab {

/// Each polynomial has `slots` places for the terms that it keeps. Which ones those are depends on its pattern.
struct TermLayout {
    /// The monomials are padded to a multiple of this, which is whole warps.
    static constexpr std::size_t monomial_unit = 64;

    /// Pads the slots to a multiple of `unit`.
    TermLayout(const System& system, std::size_t unit);

    /// A row of `slots` for each of `rows` polynomials. The padding is zero.
    std::vector<Element> coefficients(const System& system, std::size_t rows) const;
    /// The same for a GPU: in a basis of GF(2^32), and if `sliced`, with bit b of polynomials 32g to 32g + 31 in row
    /// 32g + b.
    std::vector<Word> gpu_coefficients(const System& system, const std::optional<Basis>& basis, bool sliced) const;

    /// Polynomial j has the pattern j mod `patterns`.
    std::size_t patterns;
    std::size_t slots;
    /// The two variables of each monomial.
    std::vector<Term> monomials;
    /// For each pattern, the monomial in each slot.
    std::vector<std::uint16_t> kept;
};

}  // namespace quadlab
