// Roots of polynomials over a binary field. They map one description of a field onto another, and end an XL attack.
#pragma once

#include <vector>

#include "kernels/field/field.hpp"

namespace quadlab {

/// Entry i is the coefficient of Y^i.
using Polynomial = std::vector<Element>;

/// The polynomial must be monic, and a product of distinct linear factors. The same root comes every time.
Element find_root(Field field, Polynomial polynomial);

/// All the distinct roots of any polynomial whose last coefficient is not zero.
std::vector<Element> find_roots(Field field, Polynomial polynomial);

}  // namespace quadlab
