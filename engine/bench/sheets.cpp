#include "engine/bench/sheets.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "engine/bench/published.hpp"

namespace quadlab::bench {
namespace {

std::string streams_cell(const Result& result) { return result.streams ? std::to_string(*result.streams) : "-"; }

std::string threads_cell(const Result& result) {
    return result.device == DeviceKind::cpu ? std::to_string(result.threads) : "-";
}

std::string rate_cell(const Result& result, const RateUnit& unit) {
    const std::optional<Summary> summary = result.summary();
    return summary ? format_rate(summary->median, result.unit(unit)) : to_string(result.status);
}

std::string both(const std::string& a, const std::string& b) { return a == b ? a : a + " / " + b; }

std::string introduce(const Run& run) {
    return fmt::format("{}, run {} of {}{}, on {}", run.plan.name, run.id, run.started,
                       run.complete ? "" : " (partial)", fmt::join(describe(run.machine), "; "));
}

std::vector<std::string> match_row(const Comparison& runs, const Match& match, const RateUnit& unit) {
    const Result& a = runs.a.results[match.in_a];
    const Result& b = runs.b.results[match.in_b];
    std::vector<std::string> flags;
    if (!a.flags().empty()) flags.push_back("A: " + describe_flags(a));
    if (!b.flags().empty()) flags.push_back("B: " + describe_flags(b));
    const std::string interval = match.uncertainty ? format_number(match.ratio / *match.uncertainty) + " to " +
                                                         format_number(match.ratio * *match.uncertainty)
                                                   : "-";
    return {a.method,
            describe_work(runs.a.plan, a),
            format_number(match.ratio),
            interval,
            std::string(match.verdict()),
            rate_cell(a, unit),
            rate_cell(b, unit),
            both(streams_cell(a), streams_cell(b)),
            both(threads_cell(a), threads_cell(b)),
            fmt::to_string(fmt::join(flags, "; "))};
}

std::vector<std::string> lone_row(const Run& run, std::size_t position, bool is_a, const RateUnit& unit) {
    const Result& result = run.results[position];
    const std::string rate = rate_cell(result, unit);
    return {result.method,
            describe_work(run.plan, result),
            "-",
            "-",
            "unmatched",
            is_a ? rate : "-",
            is_a ? "-" : rate,
            streams_cell(result),
            threads_cell(result),
            describe_flags(result)};
}

void add_simulations(const PublishedTable& table, std::vector<std::string>& remarks) {
    for (const PublishedRow& row : table.rows) {
        if (!row.simulation) continue;
        remarks.push_back(fmt::format(
            "{}, not measured. Simulated: {} cycles a block, or {} at the paper's clock rate. Published: {}.",
            row.label, row.simulation->cycles, format_rate(row.simulation->rate), row.figures.front().printed));
    }
}

}  // namespace

std::string scheme_title(const std::string& id) {
    const schemes::Scheme* const scheme = schemes::find_scheme(id);
    return scheme != nullptr ? std::string(scheme->title) : id;
}

std::string describe_operation(const Result& result) {
    return (result.scheme.empty() ? "RSA" : scheme_title(result.scheme)) + " " + result.operation;
}

std::vector<std::string_view> scheme_warnings(std::span<const Result> results) {
    std::vector<std::string> ids;
    for (const Result& result : results) ids.push_back(result.scheme);
    return schemes::warnings(ids);
}

std::string describe_work(const Plan& plan, const Result& result) {
    std::string text = result.quad                               ? describe(*result.quad)
                       : result.workload == WorkloadKind::scheme ? describe_operation(result)
                       : result.workload == WorkloadKind::mul    ? "Products"
                                                                 : "Cipher";
    if (result.word_size) text += fmt::format(", {}-bit words", static_cast<int>(*result.word_size));
    const std::size_t value = result.sweep_value.value_or(0);
    if (plan.sweeps(Axis::size)) return text + ", file of " + format_exact_size(value);
    if (plan.sweeps(Axis::blocks)) return text + ", " + format_count(value, "block");
    if (plan.sweeps(Axis::block_threads)) return text + fmt::format(", blocks of {}", value);
    if (result.workload == WorkloadKind::mul && result.path.starts_with("CUDA, ")) text += result.path.substr(4);
    return text;
}

std::string describe_flags(const Result& result) {
    std::vector<std::string> titles;
    for (const Flag flag : result.flags()) titles.push_back(title(flag));
    return fmt::to_string(fmt::join(titles, ", "));
}

std::vector<std::string> explain_flags(std::span<const Result> results) {
    std::set<Flag> raised;
    for (const Result& result : results) {
        for (const Flag flag : result.flags()) raised.insert(flag);
    }
    std::vector<std::string> lines;
    lines.reserve(raised.size());
    for (const Flag flag : raised) lines.push_back(fmt::format("Flagged {}: {}.", title(flag), explanation(flag)));
    return lines;
}

std::vector<std::string> describe(const Machine& machine) {
    std::vector<std::string> lines{machine.cpu + ", " + machine.cpu_detail};
    lines.insert(lines.end(), machine.gpus.begin(), machine.gpus.end());
    lines.push_back(machine.os);
    lines.push_back(fmt::format("QUAD Lab {}{}{}, {}, {}{}", machine.version, machine.commit.empty() ? "" : " ",
                                machine.commit, machine.build_type, machine.compiler,
                                machine.cuda.empty() ? "" : ", CUDA " + machine.cuda));
    return lines;
}

Sheet tabulate(const Run& run, const RateUnit& unit) {
    Sheet sheet{
        run.plan.name + (run.complete ? "" : " (partial)"),
        {{"Method"}, {"Work"}, {"Streams", true}, {"Threads", true}, {"Rate", true}, {"Spread", true}, {"Flags"}}};
    std::map<std::string, std::set<std::string>> by_reason;
    for (const Result& result : run.results) {
        const std::optional<double> spread = result.summary().value_or(Summary{}).spread;
        sheet.rows.push_back({result.method + (result.peer ? " (peer)" : ""), describe_work(run.plan, result),
                              streams_cell(result), threads_cell(result), rate_cell(result, unit),
                              spread ? fmt::format("{:.1f}%", 100 * *spread) : "-", describe_flags(result)});
        if (!result.reason.empty()) by_reason[result.reason].insert(result.method);
    }
    if (const PublishedTable* const table = find_table(run.plan.table)) add_simulations(*table, sheet.remarks);
    if (!run.plan.note.empty()) sheet.remarks.push_back("Note: " + run.plan.note);
    for (const std::string_view line : scheme_warnings(run.results)) sheet.remarks.emplace_back(line);
    for (std::string& line : explain_flags(run.results)) sheet.remarks.push_back(std::move(line));
    for (const auto& [reason, ids] : by_reason)
        sheet.remarks.push_back(fmt::format("Not measured, {}: {}.", fmt::join(ids, ", "), reason));
    sheet.remarks.push_back("From " + introduce(run) + ".");
    return sheet;
}

Sheet tabulate(const Comparison& comparison, const RateUnit& unit) {
    Sheet sheet{comparison.a.plan.name + " (A) and " + comparison.b.plan.name + " (B)",
                {{"Method"},
                 {"Work"},
                 {"B / A", true},
                 {"95% interval", true},
                 {"B is"},
                 {"A", true},
                 {"B", true},
                 {"Streams", true},
                 {"Threads", true},
                 {"Flags"}}};
    for (const Match& match : comparison.matches) sheet.rows.push_back(match_row(comparison, match, unit));
    for (const std::size_t i : comparison.only_a) sheet.rows.push_back(lone_row(comparison.a, i, true, unit));
    for (const std::size_t i : comparison.only_b) sheet.rows.push_back(lone_row(comparison.b, i, false, unit));
    sheet.remarks = {"A: " + introduce(comparison.a) + ".", "B: " + introduce(comparison.b) + ".",
                     "The interval covers the noise within each run, and not a drift from one run to the other."};
    std::vector<Result> results = comparison.a.results;
    results.insert(results.end(), comparison.b.results.begin(), comparison.b.results.end());
    for (const std::string_view line : scheme_warnings(results)) sheet.remarks.emplace_back(line);
    return sheet;
}

}  // namespace quadlab::bench
