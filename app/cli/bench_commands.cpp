#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "app/cli/benchmarking.hpp"
#include "app/cli/console.hpp"
#include "engine/bench/survey.hpp"
#include "engine/files/crypt.hpp"
#include "engine/text/parse.hpp"
#include "engine/text/units.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::cli {
namespace {

using bench::Result;
using bench::Status;

std::vector<std::string> result_row(const Result& result) {
    const bool is_cipher = result.workload == WorkloadKind::quad;
    std::vector<std::string> row{result.method + (result.peer ? " (peer)" : "")};
    if (is_cipher)
        row.insert(row.end(),
                   {result.quad ? to_string(*result.quad) : "-", std::to_string(result.streams.value_or(1))});
    const auto summary = result.summary();
    if (!summary) {
        row.push_back(to_string(result.status) + ": " + result.reason);
        return row;
    }
    row.insert(row.end(), {std::to_string(result.threads), format_rate(summary->median),
                           summary->spread ? fmt::format("{:.1f}%", 100 * *summary->spread) : "-"});
    const auto share = result.share_of_limit();
    row.push_back(share && result.limit
                      ? fmt::format("{:.0f}% {}", 100 * *share, bench::to_string(result.limit->resource))
                      : "-");
    row.push_back(result.table_bytes == 0 ? "-" : format_size(static_cast<double>(result.table_bytes)));
    row.push_back(is_cipher ? format_duration(result.setup_seconds.value_or(0))
                            : format_rate(result.end_to_end_rate.value_or(0)));
    row.push_back(result.path + (result.kernel_rate ? "; kernels alone " + format_rate(*result.kernel_rate) : ""));
    return row;
}

std::vector<std::string> file_row(const Result& result) {
    const auto bytes = static_cast<double>(result.sweep_value.value_or(0));
    std::vector<std::string> row{format_exact_size(result.sweep_value.value_or(0)), result.method};
    if (const auto summary = result.summary()) {
        row.insert(row.end(), {std::to_string(result.threads), format_duration(8 * bytes / summary->median),
                               format_rate(summary->median), result.path == result.method ? "" : result.path});
    } else {
        row.push_back(to_string(result.status) + ": " + result.reason);
    }
    return row;
}

void print_results(const bench::Run& run, WorkloadKind workload) {
    const bool files = run.plan.sweeps(bench::Axis::size);
    Table table;
    if (files) {
        table.push_back({"SIZE", "METHOD", "THREADS", "TIME", "RATE", "CHOSE"});
    } else if (workload == WorkloadKind::quad) {
        table.push_back(
            {"METHOD", "QUAD", "STREAMS", "THREADS", "RATE", "SPREAD", "OF CEILING", "TABLES", "SET-UP", "PATH"});
    } else {
        table.push_back({"METHOD", "THREADS", "RATE", "SPREAD", "OF CEILING", "TABLES", "END TO END", "PATH"});
    }
    for (const Result& result : run.results) {
        if (result.status != Status::skipped) table.push_back(files ? file_row(result) : result_row(result));
    }
    if (run.plan.quad.reduce != 0) print(fmt::format("With term reduction by {}:\n", run.plan.quad.reduce));
    if (table.size() > 1) print_table(table);
    print_skipped(run);
}

std::vector<std::string> chosen_methods(const Call& call, const Task& task) {
    const Execution execution = call.execution();
    if (execution.method.empty()) return {std::string(choose(task, execution).method->id)};
    require_device(execution.device);
    if (execution.method == "all") return method_ids(task.workload, execution.device);
    std::vector<std::string> ids;
    for (const std::string_view id : split(execution.method, ',')) {
        ids.emplace_back(require_method(id, task.workload, execution.device).id);
    }
    return ids;
}

std::uint64_t seed_of(const Call& call) {
    return call.number("--seed", 0, std::numeric_limits<std::uint32_t>::max()).value_or(bench::Plan().seed);
}

bench::Plan make_plan(const Call& call, WorkloadKind workload) {
    const Execution execution = call.execution();
    bench::Plan plan{.device = execution.device,
                     .threads = execution.threads,
                     .streams = call.number("--streams", 1, bench::max_streams).value_or(0),
                     .grid = {static_cast<unsigned>(call.number("--blocks", 1, max_blocks).value_or(0)),
                              static_cast<unsigned>(call.number("--block-threads", 1, max_block_threads).value_or(0))},
                     .word_size = execution.word_size};
    if (workload == WorkloadKind::quad) {
        plan.quad = call.parameters();
        require_runnable(plan.quad);
    }
    plan.methods = chosen_methods(call, {workload, plan.quad.field, plan.streams == 0 ? plenty : plan.streams});
    plan.seed = seed_of(call);
    if (call.has("--sweep")) {
        const std::string text = call.text("--sweep");
        const std::vector<std::string_view> sides = split(text, '=');
        if (sides.size() != 2) throw UsageError("--sweep takes AXIS=VALUES, such as threads=1,2,4");
        plan.sweep = {bench::parse_axis(sides[0]), bench::parse_sweep_values(sides[1])};
        if (call.has(fmt::format("--{}", sides[0])))
            throw UsageError(fmt::format("give --{0} or --sweep {0}=..., not both", sides[0]));
    }
    plan.name = default_name(plan);
    const std::vector<bench::Case> cases = list_cases(plan);  // A wrong call creates no database.
    const auto on_cpu = [](const bench::Case& job) { return job.placement.device.kind == DeviceKind::cpu; };
    if (plan.grid != Grid{} && std::ranges::all_of(cases, on_cpu))
        report("--blocks and --block-threads have no effect on the CPU");
    return plan;
}

bench::Plan make_file_plan(const Call& call) {
    const Execution execution = call.execution();
    require_device(execution.device);
    bench::Plan plan =
        bench::file_plan(call.has("--quad") ? call.parameters() : files::EncryptOptions().parameters, execution.device);
    plan.threads = execution.threads;
    plan.seed = seed_of(call);
    if (execution.method == bench::automatic.id)
        throw UsageError("the automatic choice is always measured: --method names the methods to put beside it");
    if (!execution.method.empty()) plan.methods = chosen_methods(call, {WorkloadKind::quad, plan.quad.field, plenty});
    try {
        if (call.has("--sizes")) plan.sweep = {bench::Axis::size, bench::parse_sweep_values(call.text("--sizes"))};
    } catch (const UsageError&) {
        throw UsageError(
            "--sizes takes whole numbers of bytes, up to 256M, with commas between them: such as 100, 1K, 4M");
    }
    list_cases(plan);  // A wrong call creates no database.
    return plan;
}

ExitCode run_bench(const Call& call, const bench::Plan& plan, WorkloadKind workload) {
    const StoredRun stored = run_and_store(plan, call);
    call.has("--json") ? print_json(to_json(stored.run)) : print_results(stored.run, workload);
    if (stored.failure.empty() && !call.has("--json")) report("stored as run " + stored.run.id);
    const bool failed = report_failures(stored, call.text("--method") != "all");
    if (!stored.run.complete) throw Cancelled();
    return failed ? failed_job : success;
}

std::vector<Option> bench_options(std::vector<Option> own) {
    own.insert(own.end(),
               {{"--method", "ID,...|all", "See 'methods' (default: the fastest; for files, the best of each kind)"},
                device_option(),
                threads_option(),
                {"--seed", "N", "Seeds the inputs (default: 1)"},
                database_option(),
                json_option()});
    return own;
}

}  // namespace

Command bench_command() {
    const Command mul{
        "mul",
        "Measure multiplication over GF(2^32)",
        bench_options({{"--sweep", "threads=N,...", "Repeat for each number of threads"},
                       {"--blocks", "N", "On a GPU, the blocks of a launch (default: enough for one pass)"},
                       {"--block-threads", "N", "On a GPU, the threads of a block (default: 128)"}}),
        {"quadlab-cli bench mul --method all", "quadlab-cli bench mul --method mul-clmul --threads 1 --json"},
        [](const Call& call) { return run_bench(call, make_plan(call, WorkloadKind::mul), WorkloadKind::mul); }};
    const Command quad{
        "quad",
        "Measure QUAD's keystream",
        bench_options({quad_option(),
                       reduce_option(),
                       word_option(),
                       {"--streams", "L", "Streams at once (default: what suits each method)"},
                       {"--sweep", "AXIS=N,...", "Repeat for each value of n, streams or threads"}}),
        {"quadlab-cli bench quad --quad 2^32,64,64 --method all",
         "quadlab-cli bench quad --quad 2,160,160 --sweep n=128,160,256",
         "quadlab-cli bench quad --quad 2^32,48,48 --reduce 5 --method quad-polynomial-bitsliced"},
        [](const Call& call) { return run_bench(call, make_plan(call, WorkloadKind::quad), WorkloadKind::quad); }};
    const Command file{"file",
                       "Measure encrypting whole files in memory, by size",
                       bench_options({{"--quad", "Q,N,R", "The parameters (default: those of 'encrypt')"},
                                      {"--sizes", "N,...", "Bytes, or with K or M (default: 1K to 16M)"}}),
                       {"quadlab-cli bench file", "quadlab-cli bench file --sizes 1K,1M,64M --threads 1"},
                       [](const Call& call) { return run_bench(call, make_file_plan(call), WorkloadKind::quad); }};
    return {.name = "bench",
            .help = "Measure methods, and store the run",
            .examples = {mul.examples.front(), quad.examples.front()},
            .subcommands = {mul, quad, file, ceilings_command()}};
}

}  // namespace quadlab::cli
