#include "engine/platform/host.hpp"

#include <algorithm>
#include <bit>

#include "engine/platform/windows/win32.hpp"
#include "engine/platform/work.hpp"
#include "engine/text/parse.hpp"
#include "kernels/api/error.hpp"

// These need windows.h first.
#include <psapi.h>
#include <shlobj.h>

namespace quadlab::platform {
namespace {

constexpr const char* processor_key = R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)";
constexpr const char* version_key = R"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)";

/// Empty if the registry has no such value.
std::string registry_text(const char* key, const char* name) {
    std::array<char, 256> text{};
    DWORD size = text.size();
    const bool is_found = RegGetValueA(HKEY_LOCAL_MACHINE, key, name, RRF_RT_REG_SZ, nullptr, text.data(), &size) == 0;
    return is_found ? std::string(trim(text.data())) : "";
}

std::filesystem::path own_folder() {
    wchar_t* path = nullptr;
    const HRESULT result = SHGetKnownFolderPath(FOLDERID_LocalAppData, 0, nullptr, &path);
    const std::unique_ptr<void, decltype(&CoTaskMemFree)> owner(path, CoTaskMemFree);
    if (result != S_OK) throw Error("this user has no folder to keep runs in: give --db");
    return std::filesystem::path(path) / "quadlab";
}

double time_stamp_rate() {
    const Timer timer;
    const std::uint64_t first = __builtin_ia32_rdtsc();
    double seconds = 0;
    while (seconds < 0.002) seconds = timer.seconds();
    return static_cast<double>(__builtin_ia32_rdtsc() - first) / seconds;
}

}  // namespace

std::size_t usable_cores() {
    DWORD_PTR own = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
    return std::max<std::size_t>(1, own == all ? GetActiveProcessorCount(ALL_PROCESSOR_GROUPS) : std::popcount(own));
}

std::uint64_t usable_memory() {
    MEMORYSTATUSEX status{sizeof status};
    GlobalMemoryStatusEx(&status);
    return status.ullAvailPhys;
}

std::string cpu_name() {
    const std::string name = registry_text(processor_key, "ProcessorNameString");
    return name.empty() ? "CPU" : name;
}

// The identifier reads "AMD64 Family 25 Model 1 Stepping 1". Linux gives the same numbers.
std::string cpu_model() {
    const std::string identifier = registry_text(processor_key, "Identifier");
    const std::vector<std::string_view> words = split(identifier, ' ');
    if (words.size() < 5 || words[1] != "Family") return {};
    return "family " + std::string(words[2]) + ", model " + std::string(words[4]);
}

// The count of cycles is exact, and runs at the rate of the time-stamp counter. Wine lacks it, and has only the times
// that advance in ticks of 10 ms or more.
double cpu_seconds() {
    static const double counter_rate = time_stamp_rate();
    if (ULONG64 cycles = 0; QueryProcessCycleTime(GetCurrentProcess(), &cycles) != 0 && cycles != 0)
        return static_cast<double>(cycles) / counter_rate;
    FILETIME created{}, ended{}, kernel{}, user{};
    GetProcessTimes(GetCurrentProcess(), &created, &ended, &kernel, &user);
    return 1e-7 * static_cast<double>(std::bit_cast<std::uint64_t>(kernel) + std::bit_cast<std::uint64_t>(user));
}

std::vector<std::size_t> cache_sizes() {
    DWORD bytes = 0;
    GetLogicalProcessorInformation(nullptr, &bytes);
    std::vector<SYSTEM_LOGICAL_PROCESSOR_INFORMATION> parts(bytes / sizeof(SYSTEM_LOGICAL_PROCESSOR_INFORMATION));
    std::vector<std::size_t> sizes;
    if (GetLogicalProcessorInformation(parts.data(), &bytes) == 0) return sizes;
    for (const auto& part : parts) {
        if (part.Relationship != RelationCache || part.Cache.Type == CacheInstruction || part.Cache.Level == 0)
            continue;
        sizes.resize(std::max<std::size_t>(sizes.size(), part.Cache.Level));
        sizes[part.Cache.Level - 1] = part.Cache.Size;
    }
    return sizes;
}

std::optional<double> cpu_megahertz() {
    DWORD megahertz = 0;
    DWORD size = sizeof megahertz;
    RegGetValueA(HKEY_LOCAL_MACHINE, processor_key, "~MHz", RRF_RT_REG_DWORD, nullptr, &megahertz, &size);
    return megahertz > 0 ? std::optional<double>(megahertz) : std::nullopt;
}

std::size_t peak_memory() {
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.PeakWorkingSetSize;
}

// A run records this, so rates that were measured under Wine say so.
std::string operating_system() {
    const bool is_wine = GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr;
    return "Windows build " + registry_text(version_key, "CurrentBuildNumber") + " x86_64" + (is_wine ? " (Wine)" : "");
}

std::string environment(const char* name) {
    const wchar_t* value = _wgetenv(std::filesystem::path(name).c_str());
    return value == nullptr ? "" : std::filesystem::path(value).string();
}

std::filesystem::path data_folder() { return own_folder(); }
std::filesystem::path cache_folder() { return own_folder() / "cache"; }
std::filesystem::path trash_folder() { return {}; }

void prefer_large_pages(void* /*memory*/, std::size_t /*bytes*/) {}

}  // namespace quadlab::platform
