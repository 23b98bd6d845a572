// The names in a folder, and how a finished file or folder gets its own.
#pragma once

#include "engine/platform/descriptor.hpp"

namespace quadlab::platform {

/// The names in a folder below `root`, which is not reached through a link. Messages call that folder `name`.
std::vector<std::string> list_folder(const Descriptor& root, const std::string& relative, const std::string& name);

/// Returns 0, or else sets errno, to EEXIST if the name is taken.
int rename_without_replacing(const std::filesystem::path& from, const std::filesystem::path& to);

/// Makes a new name survive a power cut. Some file systems cannot, and the result is complete either way.
void flush_folder(const std::filesystem::path& folder);

}  // namespace quadlab::platform
