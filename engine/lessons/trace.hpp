// QUAD's steps with every value in between, on the real public systems. For small parameters and made-up keys only:
// nothing here is wiped.
#pragma once

#include "engine/quad/cipher.hpp"

namespace quadlab::lessons {

using Elements = std::vector<Element>;

/// One evaluation of a system.
struct Evaluation {
    Elements state;
    /// In the order of the coefficients.
    std::vector<Term> terms;
    Elements monomials;
    /// For each polynomial, a coefficient and its product with the monomial, for each term.
    std::vector<Elements> coefficients, summands;
    /// The next state, and then the output.
    Elements values;
};

Elements elements_of(Field field, Bytes packed, std::size_t count);

/// Each starts from the state that the one before left.
std::vector<Evaluation> trace_steps(const System& system, Elements state, std::size_t steps);

/// The key, and the state after each of the IV's bits.
std::vector<Elements> trace_iv(const Parameters& parameters, Elements key, Iv iv);

/// The leaves, and then each level of sums of neighbours, up to the one sum of all.
std::vector<Elements> summation_tree(Elements leaves);

/// The summands of a polynomial that term reduction keeps.
Elements kept_summands(const Evaluation& evaluation, const Reduction& reduction, std::size_t polynomial);

/// What flipping a bit of the key changes. Each row says, for every bit of a step's values, whether it differs.
struct Avalanche {
    Evaluation original, flipped;
    /// A row for each step.
    std::vector<std::vector<bool>> by_step;
    /// The first step's row, for each bit of the key in turn.
    std::vector<std::vector<bool>> by_bit;
};

Avalanche trace_avalanche(const Parameters& parameters, const Elements& key, std::size_t bit, std::size_t steps);

}  // namespace quadlab::lessons
