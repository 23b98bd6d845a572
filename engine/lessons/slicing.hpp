// 32 products at once by bitslicing, with every stage kept.
#pragma once

#include <vector>

#include "kernels/field/packing.hpp"

namespace quadlab::lessons {

/// Column j of row i is bit j of word i.
using BitSquare = std::array<Word, word_bits>;

/// The square, and then what each of the transposition's five rounds leaves.
std::vector<BitSquare> transposition_rounds(BitSquare rows);

struct SlicedProducts {
    Field field;
    BitSquare a{}, b{};
    /// Plane i holds bit i of every element.
    std::vector<Word> a_planes, b_planes, unreduced, reduced;
    BitSquare products{};
    /// By the reference, one pair at a time.
    BitSquare expected{};
};

/// The field is one of quad_fields.
SlicedProducts slice_products(Field field, const BitSquare& a, const BitSquare& b);

}  // namespace quadlab::lessons
