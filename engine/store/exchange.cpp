#include "engine/store/exchange.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "engine/store/json_file.hpp"

namespace quadlab::store {
namespace {

constexpr std::size_t max_import_mebibytes = 512;

/// The places where each kind of file keeps its runs.
std::vector<const Json*> find_runs(const Json& json) {
    if (json.contains("methods")) throw Error("it is a plan, which can be run, and holds no runs");
    if (!json.is_object() || !json.contains("schema")) throw Error("it is not a file of QUAD Lab runs");
    if (json.at("schema") != 1) throw Error("its schema is unknown: it may be from a newer QUAD Lab");
    if (!json.contains("runs") && !json.contains("tables")) return {&json};
    std::vector<const Json*> runs;
    if (json.contains("runs")) {
        for (const Json& run : json.at("runs")) runs.push_back(&run);
    } else {
        for (const Json& table : json.at("tables")) runs.push_back(&table.at("run"));
    }
    return runs;
}

/// Refuses values that no measurement gives, and that the plots could not draw.
void validate(const bench::Run& run) {
    if (run.id.empty()) throw Error("its id is empty");
    if (run.plan.sweep && run.plan.sweep->values.empty()) throw Error("its sweep has no values");
    const auto is_rate = [](double rate) { return rate >= 1e-6 && rate <= 1e18; };
    for (const bench::Result& result : run.results) {
        if (!std::ranges::all_of(result.samples, is_rate))
            throw Error(fmt::format("a sample of {} is not a rate", result.method));
    }
}

}  // namespace

std::vector<bench::Run> read_runs(platform::InputFile& file) {
    std::vector<bench::Run> runs;
    std::string place;
    try {
        const Json json = read_json(file, max_import_mebibytes);
        for (const Json* const run : find_runs(json)) {
            place = fmt::format("run {}: ", runs.size() + 1);
            validate(runs.emplace_back(bench::read_run(*run)));
        }
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        throw Error(fmt::format("cannot import {}: {}{}", file.name(), place, error.what()));
    }
    return runs;
}

}  // namespace quadlab::store
