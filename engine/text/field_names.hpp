// Binary fields as the command line spells them.
#pragma once

#include <span>
#include <string>

#include "kernels/field/field.hpp"

namespace quadlab {

/// "2" or "2^k".
std::string to_string(Field field);

/// Takes "16" and "256" too. Throws a UsageError unless the field is one of `allowed`.
Field parse_field(std::string_view text, std::span<const Field> allowed);

}  // namespace quadlab
