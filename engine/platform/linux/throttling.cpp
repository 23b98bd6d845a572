#include "engine/platform/throttling.hpp"

#include <dlfcn.h>

#include <fstream>

#include "engine/platform/linux/system_files.hpp"

namespace quadlab::platform {
namespace {

std::uint64_t count_cpu_stops(const std::filesystem::path& root) {
    std::uint64_t stops = 0;
    for (const std::filesystem::path& group : control_groups(root, "cpu")) {
        std::ifstream file(group / "cpu.stat");
        std::string key;
        for (std::uint64_t value = 0; file >> key >> value;) stops += key == "nr_throttled" ? value : 0;
    }
    std::error_code ignored;
    for (const auto& cpu : std::filesystem::directory_iterator(root / "sys/devices/system/cpu", ignored)) {
        for (const char* const name : {"core_throttle_count", "package_throttle_count"}) {
            std::ifstream file(cpu.path() / "thermal_throttle" / name);
            if (std::uint64_t value = 0; file >> value) stops += value;
        }
    }
    return stops;
}

/// NVIDIA's management library comes with the driver, so it is looked for at run time. Its calls return 0 for success.
class Nvml {
public:
    Nvml() {
        const auto start = find<int()>("nvmlInit_v2");
        if (start == nullptr || start() != 0) find_card_ = nullptr;
    }

    bool is_slowed(const std::string& bus_id) const {
        // The power cap, the hardware's slowdown, heat as software and as hardware see it, and the power brake.
        constexpr std::uint64_t slowing = 0x4 | 0x8 | 0x20 | 0x40 | 0x80;
        void* card = nullptr;
        std::uint64_t reasons = 0;
        return find_card_ != nullptr && ask_ != nullptr && find_card_(bus_id.c_str(), &card) == 0 &&
               ask_(card, &reasons) == 0 && (reasons & slowing) != 0;
    }

private:
    using FindCard = int(const char*, void**);
    using Ask = int(void*, std::uint64_t*);

    template <class Function>
    Function* find(const char* name) const {
        return library_ == nullptr ? nullptr : reinterpret_cast<Function*>(dlsym(library_, name));
    }

    void* library_ = dlopen("libnvidia-ml.so.1", RTLD_NOW);
    FindCard* find_card_ = find<FindCard>("nvmlDeviceGetHandleByPciBusId_v2");
    Ask* ask_ = find<Ask>("nvmlDeviceGetCurrentClocksThrottleReasons");
};

}  // namespace

ThrottleWatch::ThrottleWatch(const Device& device, std::filesystem::path root)
    : bus_id_(device.bus_id), root_(std::move(root)), stops_(bus_id_.empty() ? count_cpu_stops(root_) : 0) {}

bool ThrottleWatch::saw_throttling() const {
    if (bus_id_.empty()) return count_cpu_stops(root_) > stops_;
    static const Nvml nvml;
    return nvml.is_slowed(bus_id_);
}

}  // namespace quadlab::platform
