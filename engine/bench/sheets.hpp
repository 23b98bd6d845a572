// Runs and comparisons in words and tables, for the terminal and for documents.
#pragma once

#include "engine/bench/comparison.hpp"
#include "engine/text/markup.hpp"
#include "engine/text/units.hpp"

namespace quadlab::bench {

/// The id itself if this release does not know it.
std::string scheme_title(const std::string& id);
/// Such as "Rainbow verify".
std::string describe_operation(const Result& result);
/// What is known against the schemes among the results.
std::vector<std::string_view> scheme_warnings(std::span<const Result> results);

/// Such as "QUAD(2^32,64,64)", "QUAD(2^32,96,96), file of 4 MiB" or "Products".
std::string describe_work(const Plan& plan, const Result& result);
/// Such as "noisy, throttled".
std::string describe_flags(const Result& result);
/// A line for each flag that the results have, which says what it means.
std::vector<std::string> explain_flags(std::span<const Result> results);
/// The CPU, each GPU, the system, and the build.
std::vector<std::string> describe(const Machine& machine);

Sheet tabulate(const Run& run, const RateUnit& unit);
/// The matches, and then the unmatched cases.
Sheet tabulate(const Comparison& comparison, const RateUnit& unit);

}  // namespace quadlab::bench
