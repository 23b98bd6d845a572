// A system's terms in words of 32, where the monomials of a word come from two words of bitsliced variables.
#pragma once

#include "kernels/api/system.hpp"

namespace quadlab {

/// Variables lie in groups of 32, and the last variable is 1. Bit b of a word of monomials is variable b of the left
/// group times variable b + rotation of the right group. With a shift of 31, the right factor of bit 31 serves all
/// bits.
struct alignas(4) TermPair {
    std::uint8_t left = 0;
    std::uint8_t right = 0;
    std::uint8_t rotation = 0;
    std::uint8_t shift = 0;

    /// The right factors, from a plane of the right group.
    constexpr Word arrange(Word plane) const {
        return static_cast<Word>(static_cast<std::int32_t>(std::rotr(plane, rotation)) >> shift);
    }
};

/// Every term lies in exactly one bit of the words.
class TermPairs {
public:
    /// Pads the words to a multiple of `unit`.
    TermPairs(const Shape& shape, std::size_t unit);

    std::size_t groups() const { return groups_; }
    std::span<const TermPair> pairs() const { return pairs_; }

    /// A polynomial's coefficients for one word. They are zero where a bit repeats a term or has none.
    std::array<Element, word_bits> coefficients(const System& system, std::size_t polynomial, std::size_t word) const;

private:
    std::size_t groups_;
    std::vector<TermPair> pairs_;
    /// For each bit of each word, its term's index, or the index after the last term.
    std::vector<std::uint32_t> terms_;
};

}  // namespace quadlab
