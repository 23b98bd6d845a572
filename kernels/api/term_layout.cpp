#include "kernels/api/term_layout.hpp"

#include "kernels/field/bitslice.hpp"

namespace quadlab {

// The padding names the monomial after the last, which has no coefficient.
TermLayout::TermLayout(const System& system, std::size_t unit)
    : patterns(system.reduction().period()),
      slots(round_up(Shape{.variables = system.shape.variables - system.dropped}.terms(), unit)),
      monomials(round_up(system.shape.terms() + 1, monomial_unit)),
      kept(patterns * slots, static_cast<std::uint16_t>(system.shape.terms())) {
    const std::size_t terms = system.shape.terms();
    for (Term term; term.index() < terms; term.next()) monomials[term.index()] = term;

    const Reduction reduction = system.reduction();
    for (std::size_t pattern = 0; pattern < patterns; ++pattern) {
        std::size_t slot = pattern * slots;
        for (std::size_t t = 0; t < terms; ++t) {
            if (reduction.drops(monomials[t].i, pattern) || reduction.drops(monomials[t].j, pattern)) continue;
            kept[slot++] = static_cast<std::uint16_t>(t);
        }
    }
}

std::vector<Element> TermLayout::coefficients(const System& system, std::size_t rows) const {
    std::vector<Element> table(rows * slots);
    for (std::size_t row = 0; row < rows; ++row) {
        const std::uint16_t* const terms = &kept[row % patterns * slots];
        for (std::size_t slot = 0; slot < slots; ++slot)
            table[row * slots + slot] = system.coefficient(row, terms[slot]);
    }
    return table;
}

std::vector<Word> TermLayout::gpu_coefficients(const System& system, const std::optional<Basis>& basis,
                                               bool sliced) const {
    std::vector<Word> table = coefficients(system, round_up(system.shape.polynomials, sliced ? word_bits : 1));
    if (basis) std::ranges::transform(table, table.begin(), basis->enter);
    for (std::size_t band = 0; sliced && band < table.size(); band += word_bits * slots) {
        for (std::size_t first = band; first < band + slots; ++first) {
            std::array<Word, word_bits> group;
            for (std::size_t i = 0; i < word_bits; ++i) group[i] = table[first + i * slots];
            transpose(group);
            for (std::size_t i = 0; i < word_bits; ++i) table[first + i * slots] = group[i];
        }
    }
    return table;
}

}  // namespace quadlab
