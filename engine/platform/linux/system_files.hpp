// What Linux tells through /proc and /sys. `root` is the folder that holds both.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace quadlab::platform {

/// The folders of the control groups that can limit the process, its own and those above.
std::vector<std::filesystem::path> control_groups(const std::filesystem::path& root, const std::string& controller);

/// The tightest of their CPU quotas, rounded up.
std::optional<std::size_t> quota_cores(const std::filesystem::path& root);

/// The packages that give this computer's GPUs an OpenCL driver, in a sentence.
std::string opencl_driver_advice(const std::filesystem::path& root);

}  // namespace quadlab::platform
