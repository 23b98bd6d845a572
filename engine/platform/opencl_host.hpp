// What OpenCL needs from the operating system: its loader, a cache of compiled programs, and advice on drivers.
#pragma once

#include "kernels/opencl/backend.hpp"

namespace quadlab::platform {

opencl::Host opencl_host();

/// The part that differs between systems: a host without the cache.
opencl::Host open_opencl_loader();

}  // namespace quadlab::platform
