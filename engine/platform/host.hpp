// Facts about this computer.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace quadlab::platform {

/// The cores that this process may use: its affinity mask, capped by its control group's quota.
std::size_t usable_cores();

/// The folders of the control groups that can limit the process, its own and those above. `root` holds proc and sys.
std::vector<std::filesystem::path> control_groups(const std::filesystem::path& root, const std::string& controller);

/// The tightest of their CPU quotas, rounded up.
std::optional<std::size_t> quota_cores(const std::filesystem::path& root);

/// The bytes that a job can have without swapping, within the limits that are set on the process.
std::uint64_t usable_memory();

std::string cpu_name();

/// The clock rate that the system reports, which ignores boosting on most machines.
std::optional<double> cpu_megahertz();

/// The most bytes that the process has held in memory so far.
std::size_t peak_memory();

/// Such as "Linux 6.1.0 x86_64".
std::string operating_system();

/// The value of an environment variable; empty if it is not set.
std::string environment(const char* name);

/// QUAD Lab's folders among the user's data, and among the files that may be deleted at any time. They may not exist
/// yet.
std::filesystem::path data_folder();
std::filesystem::path cache_folder();

}  // namespace quadlab::platform
