// Runs as JSON. The CLI prints these values and the database stores them, so keys are only ever added.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "engine/bench/run.hpp"

namespace quadlab {

using Json = nlohmann::ordered_json;

/// Strict JSON in any locale. Bytes that are not UTF-8 become U+FFFD.
std::string to_text(const Json& value, int indent = -1);

struct Verdict;
Json to_json(const Verdict& verdict);

namespace bench {

Json to_json(const Plan& plan);
Json to_json(const Machine& machine);
Json to_json(const Result& result);
Json to_json(std::span<const Ceiling> ceilings);

/// On one line, for callers that need no JSON library.
std::string to_json_text(const Plan& plan);
std::string to_json_text(const Machine& machine);
std::string to_json_text(const Result& result);

// These throw an Error if the value is malformed.
Plan read_plan(const Json& object);
Run read_run(const Json& object);
Plan parse_plan(std::string_view json);
Machine parse_machine(std::string_view json);
Result parse_result(std::string_view json);

}  // namespace bench
}  // namespace quadlab
