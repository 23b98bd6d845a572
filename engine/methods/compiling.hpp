// An OpenCL driver compiles a kernel when it is first used, for seconds, and cannot be interrupted.
#pragma once

#include "engine/platform/work.hpp"
#include "kernels/api/device.hpp"

namespace quadlab {

/// Runs a task that may compile kernels for the device. A stop may abandon it, so it must own all that it touches.
template <class Task>
auto run_compiling(const Device& device, Task task, const std::stop_token& stop) {
    return device.kind == DeviceKind::opencl ? result_of_abandonable(std::move(task), stop) : task();
}

}  // namespace quadlab
