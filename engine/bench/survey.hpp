// The benchmarks that together describe a device.
#pragma once

#include "engine/bench/plan.hpp"

namespace quadlab::bench {

/// Whole files from 1 KiB up, with the best one-stream and many-stream methods of the devices.
Plan file_plan(const Parameters& quad, const DeviceChoice& device);

/// Every method of the device at least once, the most telling plans first. A GPU also gets the papers' tables.
std::vector<Plan> survey_plans(const DeviceChoice& device);

}  // namespace quadlab::bench
