// Finding a root of a polynomial in GF(2^32), which is how one description of the field is mapped onto another.
#pragma once

#include <vector>

#include "kernels/field/field.hpp"

namespace quadlab {

/// Entry i is the coefficient of Y^i.
using Polynomial = std::vector<Element>;

/// The polynomial must be monic, and a product of distinct linear factors. The same root comes every time.
Element find_root(Polynomial polynomial);

}  // namespace quadlab
