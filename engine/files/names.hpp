// What outputs are called.
#pragma once

#include <filesystem>
#include <optional>

namespace quadlab::files {

inline constexpr std::string_view suffix = ".quad";

enum class Direction : std::uint8_t { encrypt, decrypt };

/// Adds the suffix or takes it off; empty if there is none to take off. Standard input gives standard output.
std::optional<std::filesystem::path> default_output(const std::filesystem::path& input, Direction direction);

/// The default output, with a number in its name if that is taken: "notes (2).txt".
std::filesystem::path free_output(const std::filesystem::path& input, Direction direction);

}  // namespace quadlab::files
