// The attacks that the run database keeps. Their keys and keystream are left out.
#pragma once

#include "engine/report/table.hpp"
#include "engine/store/run_store.hpp"
#include "engine/text/json.hpp"

namespace quadlab::store {

/// What an attack cost, and what was predicted.
Json attack_json(const solve::Break& attack);

/// Each is attack_json() with `id` and `started`. The newest 10,000 come first, and a damaged one is passed over. The
/// database need not exist.
Json list_attacks(const std::filesystem::path& database);

/// A row for each of list_attacks().
Table attack_table(const Json& attacks);

}  // namespace quadlab::store
