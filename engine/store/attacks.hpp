// The attacks and the solved systems that the run database keeps. An attack's key and keystream are left out.
#pragma once

#include "engine/report/table.hpp"
#include "engine/solve/system_solver.hpp"
#include "engine/store/run_store.hpp"
#include "engine/text/json.hpp"

namespace quadlab::store {

/// What an attack cost, and what was predicted.
Json attack_json(const solve::Break& attack);

/// Keeps the answer and its cost, under the name of the system's file.
void keep_solution(const std::filesystem::path& database, const std::string& name, const systems::MqSystem& system,
                   const solve::Solved& solved);

/// Each record gains its `id`. The newest 10,000 come first, and a damaged one is passed over. The database need not
/// exist.
Json list_records(const std::filesystem::path& database, Records kind);

/// A row for each of list_records().
Table record_table(Records kind, const Json& records);

}  // namespace quadlab::store
