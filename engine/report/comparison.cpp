#include "engine/report/comparison.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <utility>

#include "engine/bench/experiment.hpp"
#include "engine/bench/recorded.hpp"

namespace quadlab::bench {
namespace {

/// What two cases must share besides their work.
struct Likeness {
    /// The threads and streams that they used.
    bool use = false;
    /// Those that their plans asked for, which are zero where they were left to the computer.
    bool request = false;
    /// Otherwise the same method on another device will do.
    bool device = true;
};

/// Two cases match if their keys are equal.
std::string match_key(const Plan& plan, const Result& result, Likeness likeness) {
    std::string key = fmt::format("{}\n{}\n{}", likeness.device ? result.method : family_of(result.method),
                                  experiment_of(plan, result.workload).id, describe_work(plan, result));
    if (likeness.use) key += fmt::format("\n{} {}", result.threads, result.streams.value_or(0));
    const auto request = [&](const char* id) {
        return plan.sweeps(id) ? result.sweep_value.value_or(0) : require_setting(id).get(plan);
    };
    if (likeness.request) key += fmt::format("\n{} {}", likeness.device ? request("threads") : 0, request("streams"));
    return key;
}

void match_unmatched(Comparison& runs, Likeness likeness) {
    constexpr std::size_t taken = std::numeric_limits<std::size_t>::max();
    std::map<std::string, std::deque<std::size_t*>> waiting;
    for (std::size_t& j : runs.only_b) {
        if (runs.b.results[j].summary()) waiting[match_key(runs.b.plan, runs.b.results[j], likeness)].push_back(&j);
    }
    for (std::size_t& i : runs.only_a) {
        const std::optional<Summary> first = runs.a.results[i].summary();
        std::deque<std::size_t*>& partners = waiting[match_key(runs.a.plan, runs.a.results[i], likeness)];
        if (!first || partners.empty()) continue;
        const std::size_t j = std::exchange(*partners.front(), taken);
        partners.pop_front();
        const Summary second = runs.b.results[j].summary().value_or(Summary{});
        Match found{std::exchange(i, taken), j, second.median / first->median};
        if (first->noise && second.noise)
            found.uncertainty = std::exp(std::min(1.96 * std::hypot(*first->noise, *second.noise), 50.0));
        runs.matches.push_back(found);
    }
    std::erase(runs.only_a, taken);
    std::erase(runs.only_b, taken);
}

constexpr std::array<Heading, 11> comparison_headings{
    {{"Method", "The method that both runs measured"},
     {"Work", "What was measured"},
     {"B / A", "B's rate over A's", true},
     {"95% interval", "The range of the ratio, as far as the noise within each run shows", true},
     {"B is", "Faster or slower if the interval excludes 1"},
     {"A", "The rate in run A", true},
     {"B", "The rate in run B", true},
     {"Streams", "Keystreams at once, in A and in B", true},
     {"Threads", "The CPU threads that had work, in A and in B", true},
     {"Flags", "Reasons to doubt a rate"},
     {"Id", "The method's id, for --method and for plan files"}}};

/// A side is null where its run lacks the case, and then there is no match.
std::vector<Cell> comparison_row(const Plan& plan, const Result* a, const Result* b, const Match* match,
                                 const RateUnit& unit) {
    const Result& either = a != nullptr ? *a : *b;
    const auto rate = [&](const Result* side) -> Cell {
        const std::optional<Summary> summary = side != nullptr ? side->summary() : std::nullopt;
        if (!summary) return {side != nullptr ? to_string(side->status) : "-"};
        return {format_rate(summary->median, side->unit(unit)), summary->median / side->unit().bits};
    };
    const auto both = [&](std::size_t (*count)(const Result&)) -> Cell {
        const std::size_t first = count(either);
        const std::size_t second = b != nullptr ? count(*b) : first;
        const auto text = [](std::size_t number) { return number == 0 ? "-" : std::to_string(number); };
        return {first == second ? text(first) : text(first) + " / " + text(second), first};
    };
    std::vector<std::string> flags;
    for (const auto& [side, letter] : {std::pair{a, "A: "}, {b, "B: "}}) {
        if (side != nullptr && !side->flags().empty()) flags.push_back(letter + describe_flags(*side));
    }
    const double noise = match != nullptr ? match->uncertainty.value_or(0) : 0;
    const bool has_two_devices = a != nullptr && b != nullptr && device_title(*a) != device_title(*b);
    return {{has_two_devices ? fmt::format("{} / {}: {}", device_title(*a), device_title(*b), family_title(either))
                             : method_title(either)},
            {describe_work(plan, either)},
            match != nullptr ? Cell{format_number(match->ratio), match->ratio} : Cell{"-"},
            {noise != 0 ? format_number(match->ratio / noise) + " to " + format_number(match->ratio * noise) : "-"},
            {std::string(match != nullptr ? match->verdict() : "unmatched")},
            rate(a),
            rate(b),
            both([](const Result& side) { return side.streams.value_or(0); }),
            both([](const Result& side) { return side.device == DeviceKind::cpu ? side.threads : 0; }),
            {fmt::to_string(fmt::join(flags, "; "))},
            {either.method}};
}

}  // namespace

std::string_view Match::verdict() const {
    if (!uncertainty) return "unknown";
    return ratio > *uncertainty ? "faster" : ratio * *uncertainty < 1 ? "slower" : "unclear";
}

Comparison compare(Run a, Run b) {
    Comparison runs{std::move(a), std::move(b)};
    runs.only_a = shown_positions(runs.a);
    runs.only_b = shown_positions(runs.b);
    for (std::vector<std::size_t>* positions : {&runs.only_a, &runs.only_b}) std::ranges::sort(*positions);
    // The closest partners are taken first.
    for (const Likeness likeness : {Likeness{true, true}, {true, false}, {false, true}})
        match_unmatched(runs, likeness);
    // A computer without that GPU has only the same methods on its CPU to set beside a recorded run.
    if (is_recorded(runs.a) != is_recorded(runs.b)) match_unmatched(runs, {.request = true, .device = false});
    std::ranges::sort(runs.matches, {}, &Match::in_a);
    return runs;
}

Table tabulate(const Comparison& comparison, const RateUnit& unit) {
    const Run& a = comparison.a;
    const Run& b = comparison.b;
    Table table{a.plan.name + " (A) and " + b.plan.name + " (B)",
                {comparison_headings.begin(), comparison_headings.end()}};
    for (const Match& match : comparison.matches)
        table.rows.push_back(comparison_row(a.plan, &a.results[match.in_a], &b.results[match.in_b], &match, unit));
    for (const std::size_t i : comparison.only_a)
        table.rows.push_back(comparison_row(a.plan, &a.results[i], nullptr, nullptr, unit));
    for (const std::size_t i : comparison.only_b)
        table.rows.push_back(comparison_row(b.plan, nullptr, &b.results[i], nullptr, unit));
    for (const auto& [run, letter] : {std::pair{&a, 'A'}, {&b, 'B'}}) {
        if (const std::string skipped = describe_skipped(run->results); !skipped.empty())
            table.skipped += fmt::format("{}{}: {}", table.skipped.empty() ? "" : " ", letter, skipped);
        table.notes.push_back(
            fmt::format("{} is {}{}.", letter, run->complete ? "" : "partial: ", describe_origin(*run)));
    }
    table.notes.emplace_back(
        "The interval covers the noise within each run, and not a drift from one run to the other.");
    for (const Run* run : {&a, &b}) {
        for (const std::string_view line : scheme_warnings(run->results)) {
            if (std::ranges::count(table.notes, line) == 0) table.notes.emplace_back(line);
        }
    }
    return table;
}

}  // namespace quadlab::bench
