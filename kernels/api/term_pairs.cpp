#include "kernels/api/term_pairs.hpp"

namespace quadlab {

TermPairs::TermPairs(const Shape& shape, std::size_t unit) : groups_(shape.variables / word_bits + 1) {
    const auto byte = [](std::size_t value) { return static_cast<std::uint8_t>(value); };
    for (std::size_t right = 0; right < groups_; ++right) {
        const std::size_t members = std::min(word_bits, shape.variables + 1 - right * word_bits);
        for (std::size_t left = 0; left <= right; ++left) {
            // Within one group, half a turn reaches every pair. A short last group takes fewer words one by one.
            const std::size_t rotations = left == right ? word_bits / 2 + 1 : word_bits;
            for (std::size_t i = 0; i < std::min(rotations, members); ++i) {
                pairs_.push_back(members < rotations ? TermPair{byte(left), byte(right), byte(i + 1), word_bits - 1}
                                                     : TermPair{byte(left), byte(right), byte(i), 0});
            }
        }
    }
    pairs_.resize(round_up(pairs_.size(), unit));

    std::vector<bool> placed(shape.terms());
    for (const TermPair pair : pairs_) {
        for (std::size_t bit = 0; bit < word_bits; ++bit) {
            const std::size_t partner = ((pair.shift == 0 ? bit : pair.shift) + pair.rotation) % word_bits;
            const std::size_t term = Term::of(pair.left * word_bits + bit, pair.right * word_bits + partner).index();
            const bool is_new = term < placed.size() && !placed[term];
            if (is_new) placed[term] = true;
            terms_.push_back(static_cast<std::uint32_t>(is_new ? term : placed.size()));
        }
    }
}

std::array<Element, word_bits> TermPairs::coefficients(const System& system, std::size_t polynomial,
                                                       std::size_t word) const {
    std::array<Element, word_bits> elements;
    for (std::size_t bit = 0; bit < word_bits; ++bit)
        elements[bit] = system.coefficient(polynomial, terms_[word * word_bits + bit]);
    return elements;
}

}  // namespace quadlab
