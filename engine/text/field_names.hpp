// Binary fields as the command line spells them.
#pragma once

#include <span>
#include <string>

#include "kernels/field/field.hpp"

namespace quadlab {

/// "2" or "2^k".
std::string to_string(Field field);

/// Throws a UsageError if the text is what Windows' cmd leaves of a field's name, such as "232" of "2^32".
void require_caret(std::string_view text);

/// Takes "16" and "256" too. Throws a UsageError unless the field is one of `allowed`.
Field parse_field(std::string_view text, std::span<const Field> allowed);

}  // namespace quadlab
