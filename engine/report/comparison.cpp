#include "engine/report/comparison.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <utility>

#include "engine/bench/case_key.hpp"
#include "engine/report/recorded.hpp"

namespace quadlab::bench {
namespace {

/// What two cases must share besides their work.
struct Likeness {
    /// The threads and streams that they used.
    bool use = false;
    /// Those that their plans asked for, which are zero where they were left to the computer.
    bool request = false;
    /// Otherwise they must be twins on different kinds of device.
    bool device = true;
    bool host = false;
};

/// Two cases match if their keys are equal.
CaseKey match_key(const Plan& plan, const Result& result, Likeness likeness) {
    CaseKey key = key_of(plan, result);
    if (!likeness.host) key.host.clear();
    if (!likeness.use) key.used = {};
    if (!likeness.request) key.asked = {};
    return likeness.device ? key : key.on_any_device();
}

/// Two computers with the same CPU count as one, since they run the reference loop alike when they are equally busy.
Apart how_far_apart(const Machine& a, const Machine& b) {
    const bool models_agree = a.cpu_model == b.cpu_model || a.cpu_model.empty() || b.cpu_model.empty();
    return a.cpu == b.cpu && models_agree ? Apart::same_cpu : Apart::other_cpu;
}

std::string which_sides(bool a, bool b) { return a && b ? "A and B have" : a ? "A has" : "B has"; }

/// `a` and `b` are logarithms of the loop's rate.
std::string describe_slowing(std::string_view device, std::optional<double> a, std::optional<double> b) {
    const double gain = b.value_or(0) - a.value_or(0);
    return fmt::format("the machine differed: its {} was {:.0f}% slower in {}", device,
                       -100 * std::expm1(-std::abs(gain)), gain > 0 ? 'A' : 'B');
}

std::string explain(const RatioEstimate& estimate, const Evidence& a, const Evidence& b) {
    switch (estimate.doubt) {
        case Doubt::closeness: return "runs of the same code differ this much";
        case Doubt::noise:
            if (a.turns == 1 || b.turns == 1) return which_sides(a.turns == 1, b.turns == 1) + " only one turn";
            return std::min(a.turns, b.turns) < 4 ? "there are too few turns for their noise"
                                                  : "the rate varied from turn to turn";
        case Doubt::unrecorded: return which_sides(!a.cpu_share, !b.cpu_share) + " no record of the machine's load";
        case Doubt::cpu_share:
            return fmt::format("the machine differed: A got {:.0f}% of the CPU, and B {:.0f}%",
                               100 * std::exp(a.cpu_share.value_or(0)), 100 * std::exp(b.cpu_share.value_or(0)));
        case Doubt::cpu_speed: return describe_slowing("CPU", a.cpu_reference, b.cpu_reference);
        case Doubt::gpu_speed: return describe_slowing("GPU", a.gpu_reference, b.gpu_reference);
    }
    return {};
}

/// Both results have a rate.
Match judge(const Comparison& runs, std::size_t in_a, std::size_t in_b) {
    const Evidence a = evidence_of(runs.a.results[in_a]).value_or(Evidence{});
    const Evidence b = evidence_of(runs.b.results[in_b]).value_or(Evidence{});
    const RatioEstimate estimate = estimate_ratio(
        a, b, how_far_apart(runs.a.machine_of(runs.a.results[in_a]), runs.b.machine_of(runs.b.results[in_b])));
    Match match{in_a, in_b, b.rate / a.rate};
    if (a.is_single || b.is_single) return match;
    match.interval = estimate.interval;
    if (estimate.excludes_one()) return match;
    match.reason = explain(estimate, a, b);
    match.machine_differed = estimate.doubt >= Doubt::cpu_share;
    return match;
}

void match_unmatched(Comparison& runs, Likeness likeness) {
    constexpr std::size_t taken = std::numeric_limits<std::size_t>::max();
    std::map<CaseKey, std::deque<std::size_t*>> waiting;
    for (std::size_t& j : runs.only_b) {
        if (runs.b.results[j].summary()) waiting[match_key(runs.b.plan, runs.b.results[j], likeness)].push_back(&j);
    }
    for (std::size_t& i : runs.only_a) {
        std::deque<std::size_t*>& partners = waiting[match_key(runs.a.plan, runs.a.results[i], likeness)];
        const auto partner = std::ranges::find_if(partners, [&](const std::size_t* j) {
            return likeness.device || runs.b.results[*j].device != runs.a.results[i].device;
        });
        if (partner == partners.end() || !runs.a.results[i].summary()) continue;
        runs.matches.push_back(judge(runs, std::exchange(i, taken), std::exchange(**partner, taken)));
        partners.erase(partner);
    }
    std::erase(runs.only_a, taken);
    std::erase(runs.only_b, taken);
}

constexpr std::array<Heading, 12> comparison_headings{
    {{"Method", "The method that both runs measured"},
     {"Work", "What was measured"},
     {"B / A", "B's rate over A's", true, "ratio"},
     {"95% interval", "The range of the ratio on an equally busy machine", true, "interval"},
     {"B is", "Faster or slower if the interval excludes 1"},
     {"Because", "Why the verdict is unclear", false, "because"},
     {"A", "The rate in run A", true, "a"},
     {"B", "The rate in run B", true, "b"},
     {"Streams", "Keystreams at once, in A and in B", true, "streams"},
     {"Threads", "The CPU threads that had work, in A and in B", true, "threads"},
     {"Flags", "Reasons to doubt a rate"},
     {"Id", "The method's id, for --method and for plan files", false, "id"}}};

constexpr std::ptrdiff_t reason_column = 5;

/// A side is null where its run lacks the case, and then there is no match.
std::vector<Cell> comparison_row(const Plan& plan, const Result* a, const Result* b, const Match* match,
                                 const RateUnit& unit) {
    const Result& either = a != nullptr ? *a : *b;
    const auto rate = [&](const Result* side) -> Cell {
        const std::optional<Summary> summary = side != nullptr ? side->summary() : std::nullopt;
        if (!summary) return {side != nullptr ? to_string(side->status) : "-"};
        return rate_cell(*side, summary->median, unit);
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
    const bool has_two_devices = a != nullptr && b != nullptr && !is_same_kind_of_device(*a, *b);
    return {{has_two_devices ? fmt::format("{} / {}: {}", device_title(*a), device_title(*b), family_title(either))
                             : method_title(either)},
            {describe_work(plan, either)},
            match != nullptr ? Cell{format_number(match->ratio), match->ratio} : Cell{"-"},
            {match != nullptr && match->interval ? describe(*match->interval) : "-"},
            {std::string(match != nullptr ? match->verdict() : "unmatched")},
            {match != nullptr ? match->reason : ""},
            rate(a),
            rate(b),
            both([](const Result& side) { return side.streams.value_or(0); }),
            both([](const Result& side) { return side.device == DeviceKind::cpu ? side.threads : 0; }),
            {fmt::to_string(fmt::join(flags, "; "))},
            {either.method}};
}

}  // namespace

std::string_view Match::verdict() const {
    if (!interval) return "unknown";
    return interval->low > 1 ? "faster" : interval->high < 1 ? "slower" : "unclear";
}

Comparison compare(Run a, Run b) {
    Comparison runs{std::move(a), std::move(b)};
    runs.only_a = shown_positions(runs.a);
    runs.only_b = shown_positions(runs.b);
    for (std::vector<std::size_t>* positions : {&runs.only_a, &runs.only_b}) std::ranges::sort(*positions);
    // The closest partners are taken first.
    for (const bool host : {true, false}) {
        for (const Likeness likeness :
             {Likeness{true, true, true, host}, {true, false, true, host}, {false, true, true, host}})
            match_unmatched(runs, likeness);
    }
    // What is left meets its twin on another device, such as this CPU beside a server's GPU.
    match_unmatched(runs, {.request = true, .device = false});
    std::ranges::sort(runs.matches, {}, &Match::in_a);
    return runs;
}

std::string describe_intervals(const Comparison& comparison) {
    const Run& a = comparison.a;
    const Run& b = comparison.b;
    const auto is_apart = [&](const Match& match) {
        return how_far_apart(a.machine_of(a.results[match.in_a]), b.machine_of(b.results[match.in_b])) !=
               Apart::same_cpu;
    };
    if (std::ranges::none_of(comparison.matches, is_apart))
        return "The intervals allow for the noise between turns, and for a machine that was busier or slower in one "
               "run.";
    return "The runs are from different computers, so a verdict compares those too. The intervals allow for the "
           "noise between turns, and for the share of the CPU that each run got.";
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
    if (std::ranges::count(comparison.matches, "unclear", &Match::verdict) == 0) {
        table.columns.erase(table.columns.begin() + reason_column);
        for (std::vector<Cell>& row : table.rows) row.erase(row.begin() + reason_column);
    }
    for (const auto& [run, letter] : {std::pair{&a, 'A'}, {&b, 'B'}}) {
        if (const std::string skipped = describe_skipped(run->results); !skipped.empty())
            table.skipped += fmt::format("{}{}: {}", table.skipped.empty() ? "" : " ", letter, skipped);
        table.notes.push_back(
            fmt::format("{} is {}{}.", letter, run->complete ? "" : "partial: ", describe_origin(*run)));
    }
    table.notes.push_back(describe_intervals(comparison));
    for (const Run* run : {&a, &b}) {
        for (const std::string_view line : scheme_warnings(run->results)) {
            if (std::ranges::count(table.notes, line) == 0) table.notes.emplace_back(line);
        }
    }
    return table;
}

}  // namespace quadlab::bench
