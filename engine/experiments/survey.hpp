// The benchmarks that together describe a device.
#pragma once

#include "engine/bench/plan.hpp"

namespace quadlab::bench {

/// Every method of the device at least once, the most telling plans first. A GPU also gets the papers' tables.
std::vector<Plan> survey_plans(const DeviceChoice& device);

}  // namespace quadlab::bench
