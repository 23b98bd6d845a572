#include "engine/quad/race.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace quadlab {
namespace {

/// How far off a guess may be.
constexpr double doubt = 3;
/// The part of a job that one rival's trial may cost.
constexpr double trial_share = 0.05;
/// A shorter job goes by the guesses.
constexpr double least_timed_seconds = 0.1;

}  // namespace

struct Race::Entrant {
    Placement placement;
    std::size_t trial_streams;
    bool timed;
    double load_seconds;
    double step_seconds;
    double run_seconds;

    double seconds() const { return load_seconds + run_seconds; }
};

double Race::start_seconds(DeviceKind kind) const {
    return std::ranges::count(loaded_, kind, &Method::device) != 0 ? 0 : backend(kind).start_seconds;
}

Race::Entrant Race::enter(const Placement& placement, const Outlook& outlook) const {
    const Method* const method = placement.method;
    // Threads that share a core or a cache slow each other, so a trial uses all that the job would.
    // Idle lanes cost a CPU as much as busy ones, and a GPU less.
    const std::size_t streams = method->device == DeviceKind::cpu
                                    ? method->lanes * placement.threads_for(outlook.streams)
                                    : std::min(placement.lanes(), std::bit_ceil(outlook.streams));
    const auto found = step_seconds_.find({method, streams});
    const bool timed = found != step_seconds_.end();
    Placement modelled = placement;
    modelled.device.features.gfni = heeds_gfni_ && placement.device.features.gfni;
    const double step = timed ? found->second : cost::step_seconds(modelled, shape_);
    const double load =
        loaded_.contains(method) ? 0 : cost::load_seconds(*method, shape_) + start_seconds(method->device);
    return {placement, streams, timed, load, step, step * cost::steps_per_thread(modelled, shape_, outlook)};
}

std::vector<Race::Entrant> Race::rank(const Outlook& outlook, const Execution& execution) const {
    std::vector<Entrant> ranking;
    for (const Backend* each : all_backends()) {
        const DeviceKind kind = each->kind;
        if (!ranking.empty() && ranking.front().seconds() < start_seconds(kind)) continue;
        std::vector<Placement> list = candidates({WorkloadKind::quad, shape_.field, outlook.streams}, execution, kind);
        std::erase_if(list, [&](const Placement& placement) { return failed_.contains(placement.method); });
        // A device's one-stream methods are far enough apart for the guesses to decide.
        std::ranges::stable_sort(list, std::greater(),
                                 [](const Placement& placement) { return placement.method->relative_speed; });
        bool has_one_stream = false;
        for (const Placement& placement : list) {
            if (placement.method->lanes > 1 || !std::exchange(has_one_stream, true))
                ranking.push_back(enter(placement, outlook));
        }
        std::ranges::stable_sort(ranking, {}, &Entrant::seconds);
    }
    return ranking;
}

const Race::Entrant* Race::next_to_time(const std::vector<Entrant>& ranking) {
    const Entrant& leader = ranking.front();
    const std::span others = std::span(ranking).subspan(1);
    const auto has_a_chance = [&](const Entrant& other) { return other.run_seconds < doubt * leader.seconds(); };
    // The leader has to be loaded in any case.
    if (!leader.timed) {
        const bool in_doubt = leader.seconds() > least_timed_seconds && std::ranges::any_of(others, has_a_chance);
        return in_doubt || leader.placement.device.kind != DeviceKind::cpu ? &leader : nullptr;
    }
    const auto rival = std::ranges::find_if(others, [&](const Entrant& other) {
        return !other.timed && has_a_chance(other) &&
               other.load_seconds + other.step_seconds < trial_share * leader.seconds();
    });
    return rival == others.end() ? nullptr : &*rival;
}

Placement Race::winner(const Outlook& outlook, const Execution& execution, const Trial& trial, const Notify& notify) {
    // This also refuses what cannot be done.
    Placement by_guess = choose({WorkloadKind::quad, shape_.field, 1}, execution);
    if (!execution.method.empty()) return by_guess;

    std::vector<std::string> notices;
    for (;;) {
        const std::vector<Entrant> ranking = rank(outlook, execution);
        if (ranking.empty()) throw Error("every method has failed on this GPU");
        const Entrant* const next = next_to_time(ranking);
        if (next == nullptr) {
            if (notify) std::ranges::for_each(notices, notify);
            loaded_.insert(ranking.front().placement.method);
            return ranking.front().placement;
        }
        const Method* const method = next->placement.method;
        try {
            const double seconds = trial(next->placement, next->trial_streams);
            step_seconds_[{method, next->trial_streams}] = seconds;
            loaded_.insert(method);
        } catch (const Error& error) {
            if (method->device == DeviceKind::cpu || ranking.size() == 1) throw;
            failed_.insert(method);
            notices.push_back(fmt::format("{} was dropped: {}", method->id, error.what()));
        }
    }
}

}  // namespace quadlab
