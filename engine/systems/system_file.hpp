// Systems in the text format of the Fukuoka MQ Challenge. docs/formats.md describes it.
#pragma once

#include "engine/platform/input_file.hpp"
#include "engine/platform/output_file.hpp"
#include "engine/systems/mq_system.hpp"

namespace quadlab::systems {

inline constexpr std::size_t max_variables = 1024;
inline constexpr std::size_t max_polynomials = 65536;

/// Throws an Error that names the file and the line. Memory grows with the rows read, not with the header's claims.
MqSystem read_system(platform::InputFile& file);

/// Reads a system for QUAD's loop, which has no prime fields.
System read_binary_system(platform::InputFile& file);

/// A file that holds one point of the system. Throws an Error that names it.
Point read_point(platform::InputFile& file, const MqSystem& system);

void write_system(const MqSystem& system, platform::OutputFile& file, std::uint64_t seed = 0);

}  // namespace quadlab::systems
