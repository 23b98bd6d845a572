// Binary fields as system files spell them: "GF(2)", or "GF(2)[x] / x^8 + x^4 + x^3 + x^2 + 1".
#pragma once

#include <string>

#include "kernels/field/field.hpp"

namespace quadlab::systems {

std::string field_text(Field field);

/// Ignores spaces and letter case. Throws an Error for any other field, and for a reducible modulus.
Field parse_field_text(std::string_view text);

/// The text without its spaces, in lower case.
std::string squeezed(std::string_view text);

}  // namespace quadlab::systems
