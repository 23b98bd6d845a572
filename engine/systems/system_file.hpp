// Systems over binary fields, in the text format of the Fukuoka MQ Challenge. docs/formats.md describes it.
#pragma once

#include "engine/platform/input_file.hpp"
#include "engine/platform/output_file.hpp"
#include "kernels/api/system.hpp"

namespace quadlab::systems {

inline constexpr std::size_t max_variables = 512;
inline constexpr std::size_t max_polynomials = 1536;

/// Throws an Error that names the file and the line. Memory grows with the rows read, not with the header's claims.
System read_system(platform::InputFile& file);

void write_system(const System& system, platform::OutputFile& file);

}  // namespace quadlab::systems
