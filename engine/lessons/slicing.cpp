#include "engine/lessons/slicing.hpp"

#include <algorithm>

#include "kernels/field/bitslice.hpp"
#include "kernels/reference/reference.hpp"

namespace quadlab::lessons {

std::vector<BitSquare> transposition_rounds(BitSquare rows) {
    std::vector<BitSquare> rounds{rows};
    for (std::size_t half = word_bits / 2; half != 0; half /= 2) {
        for (std::size_t i = 0; i < word_bits; ++i) {
            if ((i & half) == 0) swap_halves(rows[i], rows[i | half], half);
        }
        rounds.push_back(rows);
    }
    return rounds;
}

SlicedProducts slice_products(Field field, const BitSquare& a, const BitSquare& b) {
    const auto planes = [&](const BitSquare& elements) {
        const BitSquare square = transposition_rounds(elements).back();
        return std::vector<Word>(square.begin(), square.begin() + field.bits);
    };
    SlicedProducts work{field, a, b, planes(a), planes(b), std::vector<Word>(2 * field.bits - 1)};
    for (std::size_t i = 0; i < field.bits; ++i) {
        for (std::size_t j = 0; j < field.bits; ++j) work.unreduced[i + j] ^= work.a_planes[i] & work.b_planes[j];
    }
    for (work.reduced = work.unreduced; work.reduced.size() > field.bits; work.reduced.pop_back()) {
        const std::size_t shift = work.reduced.size() - 1 - field.bits;
        for (std::size_t tap = 0; tap < field.bits; ++tap)
            work.reduced[shift + tap] ^= work.reduced.back() & spread(static_cast<Word>(field.modulus >> tap));
    }
    std::ranges::copy(work.reduced, work.products.begin());
    work.products = transposition_rounds(work.products).back();
    for (std::size_t i = 0; i < word_bits; ++i) work.expected[i] = reference::multiply(field, a[i], b[i]);
    return work;
}

}  // namespace quadlab::lessons
