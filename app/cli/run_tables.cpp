#include "app/cli/run_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "app/cli/console.hpp"
#include "engine/bench/sheets.hpp"

namespace quadlab::cli {
namespace {

using bench::Result;
using bench::Status;

std::string with_flags(const std::string& text, const Result& result) {
    const std::string flags = describe_flags(result);
    return flags.empty() ? text : fmt::format("{}{}[{}]", text, text.empty() ? "" : " ", flags);
}

std::string quad_cell(const bench::Plan& plan, const Parameters& quad, const Result& result) {
    std::string text = to_string(quad);
    if (quad.reduce != 0 && (plan.sweeps(bench::Axis::reduce) || !plan.table.empty()))
        text += fmt::format(" c={}", quad.reduce);
    if (result.word_size && (plan.sweeps(bench::Axis::word_bits) || !plan.table.empty()))
        text += fmt::format(" {}-bit", static_cast<int>(*result.word_size));
    return text;
}

std::vector<std::string> result_row(const bench::Plan& plan, const Result& result, const RateUnit& chosen) {
    const RateUnit unit = result.unit(chosen);
    const bool is_cipher = result.workload == WorkloadKind::quad;
    std::vector<std::string> row{result.method + (result.peer ? " (peer)" : "")};
    if (is_cipher)
        row.insert(row.end(), {result.quad ? quad_cell(plan, *result.quad, result) : "-",
                               std::to_string(result.streams.value_or(1))});
    if (result.workload == WorkloadKind::scheme) row.push_back(describe_operation(result));
    const auto summary = result.summary();
    if (!summary) {
        row.push_back(to_string(result.status) + ": " + result.reason);
        return row;
    }
    row.insert(row.end(), {std::to_string(result.threads), format_rate(summary->median, unit),
                           summary->spread ? fmt::format("{:.1f}%", 100 * *summary->spread) : "-"});
    const auto share = result.share_of_limit();
    row.push_back(share && result.limit
                      ? fmt::format("{:.0f}% {}", 100 * *share, bench::to_string(result.limit->resource))
                      : "-");
    row.push_back(result.table_bytes == 0 ? "-" : format_size(static_cast<double>(result.table_bytes)));
    row.push_back(result.operation_bits    ? format_duration(unit.bits / summary->median)
                  : is_cipher              ? format_duration(result.setup_seconds.value_or(0))
                  : result.end_to_end_rate ? format_rate(*result.end_to_end_rate, unit)
                                           : "-");
    const std::string kernels = result.kernel_rate ? "; kernels alone " + format_rate(*result.kernel_rate, unit) : "";
    row.push_back(with_flags(result.path + kernels, result));
    return row;
}

std::vector<std::string> file_row(const Result& result, const RateUnit& unit) {
    const auto bytes = static_cast<double>(result.sweep_value.value_or(0));
    std::vector<std::string> row{format_exact_size(result.sweep_value.value_or(0)), result.method};
    if (const auto summary = result.summary()) {
        row.insert(row.end(), {std::to_string(result.threads), format_duration(8 * bytes / summary->median),
                               format_rate(summary->median, unit),
                               with_flags(result.path == result.method ? "" : result.path, result)});
    } else {
        row.push_back(to_string(result.status) + ": " + result.reason);
    }
    return row;
}

Table workload_table(const bench::Run& run, WorkloadKind workload, const RateUnit& unit) {
    const bool files = run.plan.sweeps(bench::Axis::size);
    Table table;
    if (files) {
        table.push_back({"SIZE", "METHOD", "THREADS", "TIME", "RATE", "CHOSE"});
    } else if (workload == WorkloadKind::quad) {
        table.push_back(
            {"METHOD", "QUAD", "STREAMS", "THREADS", "RATE", "SPREAD", "OF CEILING", "TABLES", "SET-UP", "PATH"});
    } else if (workload == WorkloadKind::scheme) {
        table.push_back({"METHOD", "OPERATION", "THREADS", "RATE", "SPREAD", "OF CEILING", "TABLES", "EACH", "PATH"});
    } else {
        table.push_back({"METHOD", "THREADS", "RATE", "SPREAD", "OF CEILING", "TABLES", "END TO END", "PATH"});
    }
    std::vector<Result> results = run.results;
    std::ranges::stable_sort(results, {}, [](const Result& result) {
        return std::tuple(result.scheme.empty(), result.scheme, result.operation == "decrypt");
    });
    for (const Result& result : results) {
        if (result.status != Status::skipped && result.workload == workload)
            table.push_back(files ? file_row(result, unit) : result_row(run.plan, result, unit));
    }
    return table;
}

}  // namespace

void print_run(const bench::Run& run, const RateUnit& unit) {
    if (run.plan.quad.reduce != 0 && !run.plan.sweeps(bench::Axis::reduce))
        print(fmt::format("With term reduction by {}:\n", run.plan.quad.reduce));
    bool follows = false;
    for (const WorkloadKind workload : all_workloads) {
        const Table table = workload_table(run, workload, unit);
        if (table.size() == 1) continue;
        if (std::exchange(follows, true)) print("\n");
        print_table(table);
    }
    const std::vector<std::string> explanations = bench::explain_flags(run.results);
    if (!explanations.empty()) print("\n");
    for (const std::string& line : explanations) print_wrapped(line);
    print_skipped(run);
    print_warnings(run);
}

void print_warnings(const bench::Run& run) {
    const std::vector<std::string_view> warnings = bench::scheme_warnings(run.results);
    if (!warnings.empty()) print("\n");
    for (const std::string_view line : warnings) print_wrapped(line);
}

void print_skipped(const bench::Run& run) {
    std::map<std::string, std::vector<std::string_view>> by_reason;
    for (const bench::Result& result : run.results) {
        if (result.status != bench::Status::skipped) continue;
        auto& ids = by_reason[result.reason];
        if (std::ranges::count(ids, result.method) == 0) ids.emplace_back(result.method);
    }
    if (!by_reason.empty()) print("\n");
    for (const auto& [reason, ids] : by_reason)
        print_wrapped(fmt::format("Skipped ({}): {}", reason, fmt::join(ids, ", ")));
}

}  // namespace quadlab::cli
