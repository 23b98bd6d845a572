#include "engine/bench/runner.hpp"

#include <fmt/format.h>

#include <map>

#include "engine/platform/crypto.hpp"
#include "engine/text/parse.hpp"
#include "engine/text/units.hpp"

namespace quadlab::bench {
namespace {

/// The cases that are loaded at once, by their positions.
using Group = std::map<std::size_t, std::unique_ptr<Contender>>;

bool has_room(const Group& group) {
    constexpr std::size_t most_cases = 64;
    constexpr std::size_t most_bytes = 512 << 20;
    std::size_t bytes = 0;
    for (const auto& [position, contender] : group) bytes += contender->held_bytes();
    return group.size() < most_cases && bytes < most_bytes;
}

}  // namespace

Run start_run(const Plan& plan, const Machine& machine) {
    std::array<std::uint8_t, 8> id{};
    crypto::fill_random(id);
    return {.id = hex_text(id), .started = utc_time_before(0), .plan = plan, .machine = machine};
}

bool has_all_results(const Run& run, std::size_t cases) {
    return run.results.size() == cases && std::ranges::none_of(run.results, [](const Result& each) {
               return each.unfinished || each.status == Status::cancelled;
           });
}

void measure_in_turns(std::span<const PlacedCase> cases, const TurnListener& listener, const std::stop_token& stop) {
    Group group;
    const auto announce = [&](std::size_t position) {
        listener.changed(position, group.at(position)->result());
        if (!group.at(position)->wants_turn()) group.erase(position);
    };
    const auto give_turn = [&](std::size_t position) {
        if (!group.contains(position)) return;
        listener.turn_starts(position);
        group.at(position)->take_turn(stop);
        announce(position);
    };
    for (std::size_t next = 0; next < cases.size() && !stop.stop_requested();) {
        const std::size_t first = next;
        for (; next < cases.size() && has_room(group) && !stop.stop_requested(); ++next) {
            group.emplace(next, listener.enter(cases[next]));
            announce(next);
            give_turn(next);
        }
        while (!group.empty() && !stop.stop_requested()) {
            for (std::size_t i = first; i < next && !stop.stop_requested(); ++i) give_turn(i);
        }
    }
}

Run run_plan(const Plan& plan, std::span<RunSink* const> sinks, const std::stop_token& stop) {
    const std::vector<PlacedCase> cases = place(expand(plan));
    Run run = start_run(plan, this_machine());
    for (RunSink* sink : sinks) sink->run_started(run, cases.size());
    const auto changed = [&](std::size_t position, const Result& result) {
        run.results.resize(std::max(run.results.size(), position + 1));
        run.results[position] = result;
        for (RunSink* sink : sinks) sink->case_changed(run, position);
    };
    measure_in_turns(cases, {changed}, stop);
    run.complete = has_all_results(run, cases.size());
    for (RunSink* sink : sinks) sink->run_finished(run);
    return run;
}

}  // namespace quadlab::bench
