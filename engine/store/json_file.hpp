// JSON files that users bring.
#pragma once

#include "engine/bench/json.hpp"
#include "engine/platform/input_file.hpp"

namespace quadlab::store {

/// In UTF-8 or UTF-16. Throws an Error that says what is wrong with "it".
Json read_json(platform::InputFile& file, std::size_t max_mebibytes);
Json parse_json(Bytes bytes);

}  // namespace quadlab::store
