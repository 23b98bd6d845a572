#include "engine/report/recorded.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

#include "engine/bench/case_key.hpp"
#include "engine/bench/published.hpp"
#include "engine/report/result_json.hpp"

namespace quadlab::bench {
namespace {

/// Each file is one run, as `runs show --json` prints it.
std::vector<Run> read_recorded_runs() {
    constexpr std::array files{
#include "recorded_files.inc"
    };
    std::vector<Run> runs;
    for (const char* const text : files) {
        const Json object = Json::parse(text);
        Run& run = runs.emplace_back(Run{object.value("id", ""), object.value("started", ""), true,
                                         read_plan(object.at("plan")), read_machine(object.at("machine"))});
        for (const Json& result : object.at("results"))
            run.results.emplace_back(read_result(result)).recorded_with = "QUAD Lab " + run.machine.version;
    }
    return runs;
}

/// Everything that decides the rate of a GPU's case.
CaseKey subject_of(const Plan& plan, const Result& result) {
    CaseKey key = key_of(plan, result).on_any_device();
    key.idle_values.clear();
    return key;
}

/// Null unless the case was skipped on a GPU, and the recorded run has measured it.
const Result* find_in(const Run& recorded, const Plan& plan, const Result& skipped) {
    if (skipped.status != Status::skipped || skipped.device == DeviceKind::cpu) return nullptr;
    const auto found = std::ranges::find_if(recorded.results, [&](const Result& each) {
        return each.method == skipped.method && each.status == Status::measured &&
               subject_of(recorded.plan, each) == subject_of(plan, skipped);
    });
    return found == recorded.results.end() ? nullptr : &*found;
}

/// The recorded runs that have any of the run's skipped cases, the most fitting first. Rates differ between runs, so a
/// curve comes from one run where it can: one of the same paper's table, or else the one with most of the cases.
std::vector<const Run*> sources_for(const Run& run) {
    std::multimap<std::pair<bool, std::ptrdiff_t>, const Run*, std::greater<>> ranked;
    if (!run.hosts.empty() || std::ranges::count(run.results, Status::skipped, &Result::status) == 0) return {};
    for (const Run& recorded : recorded_runs()) {
        const auto cases = std::ranges::count_if(
            run.results, [&](const Result& result) { return find_in(recorded, run.plan, result) != nullptr; });
        const bool has_same_table = run.plan.paper() != nullptr && table_of(recorded.plan) == table_of(run.plan);
        if (cases != 0) ranked.emplace(std::pair(has_same_table, cases), &recorded);
    }
    std::vector<const Run*> sources;
    for (const auto& [rank, recorded] : ranked) sources.push_back(recorded);
    return sources;
}

}  // namespace

std::span<const Run> recorded_runs() {
    static const std::vector<Run> runs = read_recorded_runs();
    return runs;
}

const Run* find_recorded(std::string_view id) {
    if (!id.starts_with("recorded-")) return nullptr;
    const auto found = std::ranges::find(recorded_runs(), id, &Run::id);
    return found == recorded_runs().end() ? nullptr : &*found;
}

const Run* source_of_recording(const Result& result) {
    if (result.recorded_with.empty()) return nullptr;
    const auto is_same = [&](const Result& each) {
        return each.method == result.method && each.samples == result.samples &&
               each.single_figure == result.single_figure;
    };
    const auto found = std::ranges::find_if(recorded_runs(),
                                            [&](const Run& run) { return std::ranges::any_of(run.results, is_same); });
    return found == recorded_runs().end() ? nullptr : &*found;
}

bool is_recorded(const Run& run) {
    return !run.results.empty() && std::ranges::count(run.results, "", &Result::recorded_with) == 0;
}

bool has_recordings(const Run& run) { return !sources_for(run).empty(); }

Run with_recordings(Run run) {
    for (const Run* const source : sources_for(run)) {
        for (Result& result : run.results) {
            const Result* const recording = find_in(*source, run.plan, result);
            if (recording == nullptr) continue;
            Result shown = *recording;
            shown.sweep_values = result.sweep_values;
            result = std::move(shown);
        }
    }
    return run;
}

}  // namespace quadlab::bench
