// A system as the tuned GPU methods read it: 32 terms to a word.
#pragma once

#include <vector>

#include "kernels/api/system.hpp"
#include "kernels/field/bitslice.hpp"

namespace quadlab::cuda {

/// The padding repeats the first term, whose coefficients are zero there.
inline std::vector<Term> list_terms(const Shape& shape, std::size_t words) {
    std::vector<Term> terms(words * word_bits);
    Term term;
    for (std::size_t t = 0; t < shape.terms(); ++t, term.next()) terms[t] = term;
    return terms;
}

/// The bit planes of one word of a polynomial's coefficients.
template <class F>
std::array<Word, F::bits> coefficient_planes(const System& system, std::size_t polynomial, std::size_t word) {
    if constexpr (F::bits == 1) {
        return {system.coefficient_bits(polynomial, word * word_bits)};
    } else {
        std::array<Element, word_bits> elements;
        for (std::size_t t = 0; t < word_bits; ++t) elements[t] = system.coefficient(polynomial, word * word_bits + t);
        return slice_elements<F>(elements);
    }
}

/// One word of the packed vector of `count` elements.
template <class F, class Stored>
constexpr Word packed_word(const Stored* elements, std::size_t count, std::size_t word) {
    constexpr unsigned per_word = word_bits / F::bits;
    const auto first = static_cast<unsigned>(word) * per_word;
    Word packed = 0;
    QUADLAB_UNROLL
    for (unsigned i = 0; i < per_word; ++i) {
        if (first + i < static_cast<unsigned>(count)) packed |= Word{elements[first + i]} << (i * F::bits);
    }
    return packed;
}

}  // namespace quadlab::cuda
