// Runs as files that travel between computers.
#pragma once

#include "engine/bench/json.hpp"
#include "engine/platform/input_file.hpp"

namespace quadlab::store {

/// Reads an export, or the JSON of `bench` or `reproduce`. Throws an Error that names the file and the run at fault.
std::vector<bench::Run> read_runs(platform::InputFile& file);

}  // namespace quadlab::store
