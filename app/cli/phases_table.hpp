// Measures ABC's phases, and shows them beside the paper's.
#pragma once

#include "engine/bench/json.hpp"

namespace quadlab::cli {

void print_phases(const schemes::Scheme& abc);
Json phases_json(const schemes::Scheme& abc);

}  // namespace quadlab::cli
