// What OpenCL needs from the operating system: its loader, a cache of compiled programs, and advice on drivers.
#pragma once

#include <filesystem>

#include "kernels/opencl/backend.hpp"

namespace quadlab::platform {

opencl::Host opencl_host();

/// The packages that give this computer's GPUs an OpenCL driver, in a sentence. `root` holds sys.
std::string opencl_driver_advice(const std::filesystem::path& root);

}  // namespace quadlab::platform
