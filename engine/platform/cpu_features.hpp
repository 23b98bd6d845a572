// The instruction sets that this CPU offers.
#pragma once

#include "kernels/api/device.hpp"

namespace quadlab::platform {

CpuFeatures detect_cpu_features();

}  // namespace quadlab::platform
