// One product in GF(2^4) or GF(2^8), worked by each family of methods with every value in between.
// Each family reaches its answer by its own route.
#pragma once

#include <optional>
#include <vector>

#include "kernels/field/field.hpp"

namespace quadlab::lessons {

struct ShiftAndAdd {
    /// Entry i is a x^i if bit i of b is set, and otherwise zero.
    std::vector<Element> partials;
    Element unreduced = 0;
    /// The modulus is added at these shifts, from the highest.
    std::vector<std::size_t> shifts;
    Element product = 0;
};

struct Logarithms {
    Element generator = 0;
    /// Zero has none.
    std::optional<std::size_t> of_a, of_b;
    Element product = 0;
};

/// An element is low + high * x, over the field of half the bits.
struct Halves {
    Element low = 0;
    Element high = 0;
};

struct Tower {
    Field subfield;
    /// Entry i * order + j is the subfield's i times j.
    std::vector<Element> table;
    Halves a, b, x_squared, c;
    Element product = 0;
};

struct NormalBasis {
    /// The basis is beta, beta^2, beta^4, and so on.
    Element beta = 0;
    /// Coordinates in that basis.
    Element a = 0, b = 0, c = 0;
    /// Bit j of row i says whether a_i b_j is a part of c_0. For c_s, add s to both indices.
    std::vector<Element> matrix;
    Element product = 0;
};

struct LinearForms {
    /// Bit r is the value of form r.
    std::uint32_t of_a = 0, of_b = 0;
    std::vector<Element> weights;
    Element product = 0;
};

struct WorkedProduct {
    Field field;
    Element a = 0, b = 0;
    ShiftAndAdd shifts;
    Logarithms logarithms;
    Tower tower;
    NormalBasis normal;
    LinearForms forms;
};

WorkedProduct work_product(Field field, Element a, Element b);

}  // namespace quadlab::lessons
