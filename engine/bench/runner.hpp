// Measuring.
#pragma once

#include <functional>
#include <stop_token>

#include "engine/bench/run.hpp"

namespace quadlab::bench {

/// Loads, checks, warms up and times one case. Whatever goes wrong becomes the result's status.
Result measure(const Case& job, const Plan& plan, const std::function<void(const Result&)>& progress = {},
               const std::stop_token& stop = {});

/// Measures each case in turn. A stop ends the run early, and keeps what has finished.
Run run_plan(const Plan& plan, std::span<RunSink* const> sinks, const std::stop_token& stop = {});

}  // namespace quadlab::bench
