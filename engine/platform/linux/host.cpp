#include "engine/platform/host.hpp"

#include <pwd.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <ctime>
#include <fstream>
#include <memory>
#include <thread>

#include "engine/platform/linux/system_files.hpp"
#include "engine/text/parse.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::platform {
namespace {

std::string cpu_info(std::string_view key) {
    std::ifstream file("/proc/cpuinfo");
    for (std::string line; std::getline(file, line);) {
        const std::size_t colon = line.find(": ");
        if (colon != std::string::npos && trim(std::string_view(line).substr(0, colon)) == key)
            return line.substr(colon + 2);
    }
    return {};
}

/// The quota and its period are microseconds. No limit is "max" in version 2, and -1 in version 1.
std::optional<std::size_t> own_quota(const std::filesystem::path& group) {
    std::int64_t quota = 0;
    std::int64_t period = 0;
    if (std::ifstream both(group / "cpu.max"); both.is_open()) {
        both >> quota >> period;
    } else {
        std::ifstream(group / "cpu.cfs_quota_us") >> quota;
        std::ifstream(group / "cpu.cfs_period_us") >> period;
    }
    if (quota <= 0 || period <= 0) return std::nullopt;
    return (quota + period - 1) / period;
}

std::filesystem::path own_folder(const char* variable, const char* below_home) {
    if (const std::filesystem::path xdg = environment(variable); xdg.is_absolute()) return xdg / "quadlab";
    std::filesystem::path home = environment("HOME");
    if (home.empty()) {
        const passwd* user = getpwuid(getuid());
        if (user == nullptr) throw Error("there is no home folder to keep runs in: set HOME, or give --db");
        home = user->pw_dir;
    }
    return home / below_home / "quadlab";
}

}  // namespace

std::vector<std::filesystem::path> control_groups(const std::filesystem::path& root, const std::string& controller) {
    std::vector<std::filesystem::path> folders;
    // A line is "number:controllers:path", with no controllers in version 2.
    std::ifstream groups(root / "proc/self/cgroup");
    for (std::string number, controllers, path;
         std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
        if (!controllers.empty() && ("," + controllers + ",").find("," + controller + ",") == std::string::npos)
            continue;
        folders.push_back(root / "sys/fs/cgroup" / controllers);
        for (const auto& part : std::filesystem::path(path).relative_path()) folders.push_back(folders.back() / part);
    }
    return folders;
}

std::optional<std::size_t> quota_cores(const std::filesystem::path& root) {
    std::optional<std::size_t> least;
    for (const std::filesystem::path& group : control_groups(root, "cpu")) {
        if (const auto cores = own_quota(group)) least = std::min(*cores, least.value_or(*cores));
    }
    return least;
}

std::size_t usable_cores() {
    cpu_set_t allowed;
    const std::size_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                                  ? static_cast<std::size_t>(CPU_COUNT(&allowed))
                                  : std::thread::hardware_concurrency();
    return std::max<std::size_t>(1, std::min(cores, quota_cores("/").value_or(cores)));
}

std::uint64_t usable_memory() {
    auto least = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    std::ifstream facts("/proc/meminfo");
    for (std::string word; facts >> word;) {
        if (std::uint64_t kib = 0; word == "MemAvailable:" && facts >> kib) least = kib << 10;
    }
    for (const std::filesystem::path& group : control_groups("/", "memory")) {
        for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
            if (std::uint64_t limit = 0; std::ifstream(group / name) >> limit) least = std::min(least, limit);
        }
    }
    rlimit address_space{};
    return getrlimit(RLIMIT_AS, &address_space) == 0 ? std::min<std::uint64_t>(least, address_space.rlim_cur) : least;
}

std::string cpu_name() {
    const std::string name = cpu_info("model name");
    return name.empty() ? "CPU" : name;
}

std::string cpu_model() {
    if (const std::string family = cpu_info("cpu family"); !family.empty())
        return "family " + family + ", model " + cpu_info("model");
    const std::string part = cpu_info("CPU part");
    return part.empty() ? "" : "implementer " + cpu_info("CPU implementer") + ", part " + part;
}

double cpu_seconds() {
    timespec time{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

std::vector<std::size_t> cache_sizes() {
    std::vector<std::size_t> sizes;
    for (int index = 0;; ++index) {
        const std::string folder = "/sys/devices/system/cpu/cpu0/cache/index" + std::to_string(index);
        std::string type;
        std::size_t kibibytes = 0;
        if (!(std::ifstream(folder + "/type") >> type) || !(std::ifstream(folder + "/size") >> kibibytes)) return sizes;
        if (type != "Instruction") sizes.push_back(kibibytes << 10);
    }
}

std::optional<double> cpu_megahertz() {
    for (const char* name : {"base_frequency", "cpuinfo_max_freq"}) {
        std::ifstream file(std::string("/sys/devices/system/cpu/cpu0/cpufreq/") + name);
        if (double kilohertz = 0; file >> kilohertz && kilohertz > 0) return kilohertz / 1e3;
    }
    const std::string text = cpu_info("cpu MHz");
    double megahertz = 0;
    std::from_chars(text.data(), text.data() + text.size(), megahertz);
    return megahertz > 0 ? std::optional(megahertz) : std::nullopt;
}

std::size_t peak_memory() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<std::size_t>(usage.ru_maxrss) * 1024;
}

std::string operating_system() {
    utsname names{};
    if (uname(&names) != 0) return "unknown";
    return std::string(names.sysname) + " " + names.release + " " + names.machine;
}

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

std::filesystem::path data_folder() { return own_folder("XDG_DATA_HOME", ".local/share"); }
std::filesystem::path cache_folder() { return own_folder("XDG_CACHE_HOME", ".cache"); }
std::filesystem::path trash_folder() { return data_folder().replace_filename("Trash"); }

void prefer_large_pages(void* memory, std::size_t bytes) {
    constexpr std::size_t large_page = 2 << 20;
    if (std::align(large_page, large_page, memory, bytes) != nullptr)
        madvise(memory, bytes - bytes % large_page, MADV_HUGEPAGE);
}

}  // namespace quadlab::platform
