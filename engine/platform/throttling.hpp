// Whether a device is being held back, as far as the system tells.
#pragma once

#include <filesystem>

#include "kernels/api/device.hpp"

namespace quadlab::platform {

/// For a CPU, the watch follows the kernel's counts of stops by a quota and by heat. For a GPU, it asks the driver what
/// limits the clock at the end. A virtual machine's host may throttle unseen.
class ThrottleWatch {
public:
    /// `root` holds proc and sys.
    explicit ThrottleWatch(const Device& device, std::filesystem::path root = "/");

    /// Since construction.
    bool saw_throttling() const;

private:
    std::string bus_id_;
    std::filesystem::path root_;
    std::uint64_t stops_ = 0;
};

}  // namespace quadlab::platform
