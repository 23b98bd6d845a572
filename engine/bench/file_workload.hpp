// Encrypting a whole file with a key file: deriving keys, building tables, IV set-up, QUAD, the checks and the tags.
// The file and its result are in memory, so no disk is measured.
#pragma once

#include "engine/bench/workload.hpp"

namespace quadlab::bench {

/// Throws TooLarge if the file would take too long.
std::unique_ptr<Workload> load_file_workload(const Case& job, std::uint64_t seed);

}  // namespace quadlab::bench
