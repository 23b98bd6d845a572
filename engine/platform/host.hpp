// Facts about this computer.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace quadlab::platform {

/// The cores that this process may use: its affinity mask, on Linux capped by its control group's quota.
std::size_t usable_cores();

/// The bytes that a job can have without swapping, within the limits that are set on the process.
std::uint64_t usable_memory();

std::string cpu_name();

/// Such as "family 25, model 1", which tells apart CPUs that a virtual machine gives one name. Empty if it is unknown.
std::string cpu_model();

/// The time that all threads of the process have run, the ended ones included. The first call may take 2 ms.
double cpu_seconds();

/// The bytes of one core's data caches, the first level first. Empty if the system does not say.
std::vector<std::size_t> cache_sizes();

/// The clock rate that the system reports, which ignores boosting on most machines.
std::optional<double> cpu_megahertz();

/// The most bytes that the process has held in memory so far.
std::size_t peak_memory();

/// Asks for large pages in memory that has not been touched yet. The system may decline, and Windows always does.
void prefer_large_pages(void* memory, std::size_t bytes);

/// Such as "Linux 6.1.0 x86_64".
std::string operating_system();

/// The value of an environment variable; empty if it is not set.
std::string environment(const char* name);

/// QUAD Lab's folders among the user's data, and among the files that may be deleted at any time. They may not exist
/// yet.
std::filesystem::path data_folder();
std::filesystem::path cache_folder();

/// The user's trash, if it is a folder that a program may have to create. It is empty where the system keeps the trash.
std::filesystem::path trash_folder();

}  // namespace quadlab::platform
