#include "engine/platform/throttling.hpp"

namespace quadlab::platform {

// Windows keeps no count of stops that a program can read.
ThrottleWatch::ThrottleWatch(const Device& device, std::filesystem::path root)
    : bus_id_(device.bus_id), root_(std::move(root)) {}

bool ThrottleWatch::saw_throttling() const { return stops_ != 0; }

}  // namespace quadlab::platform
