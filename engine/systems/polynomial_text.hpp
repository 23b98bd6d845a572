// Polynomials as people write them for msolve, libfes, Sage and Bosphorus. docs/formats.md describes the forms.
#pragma once

#include "engine/systems/system_file.hpp"
#include "engine/systems/system_lines.hpp"

namespace quadlab::systems {

/// Throws an Error, at the lines' place.
MqSystem read_polynomials(Lines& lines, const ReadOptions& options);

/// What all spellings of a name have in common, such as x1, x_1, x(1) and x[1]. The keys sort by name, then by number.
std::string name_key(std::string_view name);

}  // namespace quadlab::systems
