#include "engine/store/plan_file.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "engine/bench/json.hpp"
#include "engine/platform/work.hpp"

namespace quadlab::store {
namespace {

Json with_schema(const bench::Plan& plan) {
    Json json{{"schema", 1}};
    json.update(to_json(plan));
    return json;
}

bench::Plan plan_in(const Json& json) {
    if (!json.is_object()) throw Error("it is not a plan");
    bench::require_known_schema(json);
    if (json.contains("runs")) throw Error("it holds runs, which can be imported, and is not a plan");
    if (json.contains("plan")) return plan_in(json.at("plan"));
    // A misspelt key would silently measure something else.
    const Json known = with_schema({.experiment = "any", .points = {Parameters{}}, .cards = {DeviceChoice{}}});
    for (const auto& entry : json.items()) {
        if (!known.contains(entry.key())) throw Error(fmt::format("a plan has no key '{}'", entry.key().substr(0, 60)));
    }
    bench::Plan plan = bench::read_plan(json);
    list_cases(plan);
    if (plan.name.empty()) plan.name = default_name(plan);
    return plan;
}

}  // namespace

std::string plan_file_text(const bench::Plan& plan) { return to_text(with_schema(plan), 2) + "\n"; }

bench::Plan read_plan_text(std::string_view text) {
    try {
        return plan_in(parse_json(text));
    } catch (const std::exception& error) {
        throw Error(fmt::format("cannot use the plan: {}", error.what()));
    }
}

bench::Plan read_plan_file(platform::InputFile& file) {
    try {
        constexpr std::size_t max_mebibytes = 8;
        // The results of a run that serves as a plan are of no use.
        const auto is_result = [](std::string_view place, auto&&... /*others*/) {
            return place.ends_with("/results/*");
        };
        return plan_in(parse_json(std::bind_front(&platform::InputFile::read, &file), max_mebibytes, is_result));
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        throw Error(fmt::format("cannot use the plan {}: {}", file.name(), reason_for(error)));
    }
}

}  // namespace quadlab::store
