// How a finished file or folder gets its name.
#pragma once

#include <filesystem>

namespace quadlab::platform {

/// A random ".quadlab-*.part" in the same folder.
std::filesystem::path hidden_name_beside(const std::filesystem::path& path);

/// Returns 0, or else sets errno, to EEXIST if the name is taken.
int rename_without_replacing(const std::filesystem::path& from, const std::filesystem::path& to);

/// Makes a new name survive a power cut. Some file systems cannot, and the result is complete either way.
void flush_folder(const std::filesystem::path& folder);

}  // namespace quadlab::platform
