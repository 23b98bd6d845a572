// Runs as files that travel between computers.
#pragma once

#include "engine/bench/json.hpp"
#include "engine/platform/input_file.hpp"

namespace quadlab::store {

/// {"schema": 1, "runs": [...]}, with each run as `bench` prints it.
Json export_json(std::span<const bench::Run> runs);

/// A line for each result, with the values of the JSON. Text that a spreadsheet would take for a formula gets an
/// apostrophe in front.
std::string export_csv(std::span<const bench::Run> runs);

/// Reads an export, or the JSON of `bench` or `reproduce`. Throws an Error that names the file and the run at fault.
std::vector<bench::Run> read_runs(platform::InputFile& file);

}  // namespace quadlab::store
