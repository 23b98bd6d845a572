// Many operations of a scheme under one key. Hashing and padding are no part of them.
#pragma once

#include "engine/bench/workload.hpp"

namespace quadlab::bench {

std::unique_ptr<Workload> load_scheme_workload(const Case& job, std::uint64_t seed);

}  // namespace quadlab::bench
