// What a path really stands for, whatever links lead there. Any path may be `standard_stream`.
#pragma once

#include <filesystem>
#include <optional>

namespace quadlab::platform {

/// Whether writing to `output` would touch the file that `input` reads.
bool writes_over(const std::filesystem::path& output, const std::filesystem::path& input);

/// Whether two inputs are one file or one pipe.
bool is_same_input(const std::filesystem::path& first, const std::filesystem::path& second);

/// The open descriptor that an output such as /dev/stdout or /dev/fd/3 names.
std::optional<int> descriptor_behind(const std::filesystem::path& output);

}  // namespace quadlab::platform
