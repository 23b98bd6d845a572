// A run's results in the terminal.
#pragma once

#include "engine/bench/run.hpp"
#include "engine/text/units.hpp"

namespace quadlab::cli {

/// A table for each workload, then what the flags mean, and what was skipped.
void print_run(const bench::Run& run, const RateUnit& unit);

/// Names the skipped methods, under each reason once.
void print_skipped(const bench::Run& run);

/// What is known against its schemes.
void print_warnings(const bench::Run& run);

}  // namespace quadlab::cli
