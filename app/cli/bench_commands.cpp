#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "app/cli/benchmarking.hpp"
#include "app/cli/console.hpp"
#include "app/cli/exporting.hpp"
#include "app/cli/run_tables.hpp"
#include "engine/bench/survey.hpp"
#include "engine/files/crypt.hpp"
#include "engine/schemes/scheme.hpp"
#include "engine/store/plan_file.hpp"
#include "engine/text/parse.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::cli {
namespace {

std::vector<std::string> chosen_methods(const Call& call, const Task& task) {
    Execution execution = call.execution();
    if (execution.method.empty() && task.workload == WorkloadKind::scheme) execution.method = "all";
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
    if (call.has("--scheme")) {
        for (const std::string_view id : split(call.values.at("--scheme"), ','))
            plan.schemes.emplace_back(schemes::require_scheme(id).id);
    }
    plan.methods = chosen_methods(call, {workload, plan.quad.field, plan.streams == 0 ? plenty : plan.streams});
    plan.seed = seed_of(call);
    if (call.has("--sweep")) {
        const std::string text = call.text("--sweep");
        const std::vector<std::string_view> sides = split(text, '=');
        if (sides.size() != 2) throw UsageError("--sweep takes AXIS=VALUES, such as threads=1,2,4");
        plan.sweep = bench::parse_sweep(bench::parse_axis(sides[0]), sides[1]);
        if (call.has(fmt::format("--{}", sides[0])))
            throw UsageError(fmt::format("give --{0} or --sweep {0}=..., not both", sides[0]));
    }
    plan.name = default_name(plan);
    const std::vector<bench::Case> cases = list_cases(plan);
    const auto on_cpu = [](const bench::Case& job) { return job.placement.device.kind == DeviceKind::cpu; };
    const bool sweeps_grid = plan.sweep && !traits(plan.sweep->axis).for_quad;
    if ((plan.grid != Grid{} || sweeps_grid) && std::ranges::all_of(cases, on_cpu))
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
        if (call.has("--sizes")) plan.sweep = bench::parse_sweep(bench::Axis::size, call.text("--sizes"));
    } catch (const UsageError&) {
        throw UsageError(
            "--sizes takes whole numbers of bytes, up to 256M, with commas between them: such as 100, 1K, 4M");
    }

    return plan;
}

bench::Plan load_plan(const Call& call) {
    platform::InputFile file(call.text("FILE"), call.stop);
    bench::Plan plan = store::read_plan_file(file);
    require_device(plan.device);
    return plan;
}

ExitCode save_plan(const Call& call, const bench::Plan& plan) {
    if (call.has("--output")) throw UsageError("--save-plan runs nothing, so there are no results for --output");
    Call saving = call;
    saving.values["--output"] = call.text("--save-plan");
    finish_export(*open_export(saving, call.stop), store::plan_file_text(plan));
    return success;
}

ExitCode run_bench(const Call& call, bench::Plan plan) {
    if (!trim(call.text("--name")).empty()) plan.name = call.text("--name");
    plan.note = call.text("--note", plan.note);
    const RateUnit unit = chosen_unit(call);
    list_cases(plan);  // A wrong call creates no database.
    if (call.has("--save-plan")) return save_plan(call, plan);
    if (call.has("--json") && call.has("--format") && !call.has("--output"))
        throw UsageError("give --json or --format, not both, or name a file with --output");
    const store::Format format = named_format(call).value_or(implied_format(call).value_or(store::Format::json));
    // Opened now, so that a bad path costs no run. What has finished is written after a stop too.
    const auto file = call.has("--output") || call.has("--format") ? open_export(call, {}) : nullptr;

    const StoredRun stored = run_and_store(plan, call);
    const bool exports_here = file && call.text("--output", platform::standard_stream) == platform::standard_stream;
    if (!exports_here) call.has("--json") ? print_json(to_json(stored.run)) : print_run(stored.run, unit);
    if (stored.failure.empty() && !call.has("--json")) report("stored as run " + stored.run.id);
    if (file) finish_export(*file, store::export_runs({&stored.run, 1}, format, unit));
    const bool failed = report_failures(
        stored,
        !call.has("FILE") && call.text("--method", has_workload(plan, WorkloadKind::scheme) ? "all" : "") != "all");
    if (!stored.run.complete) throw Cancelled();
    return failed ? failed_job : success;
}

std::vector<Option> with_run_options(std::vector<Option> own) {
    own.insert(own.end(), {{"--name", "TEXT", "The run's name (default: what it measures)"},
                           {"--note", "TEXT", "A note to keep with the run"},
                           {"-o,--output", "FILE", "Also write the results to this file"},
                           format_option("by the file's extension, or json"),
                           force_option(),
                           unit_option(),
                           database_option(),
                           json_option()});
    return own;
}

std::vector<Option> bench_options(WorkloadKind workload, const std::string& default_methods, std::vector<Option> own) {
    std::vector<std::string> methods = method_ids(workload);
    methods.emplace_back("all");
    own.insert(own.end(),
               {{"--method", "ID,...|all", "See 'methods' (default: " + default_methods + ")", false, methods},
                device_option(),
                threads_option(),
                {"--seed", "N", "Seeds the inputs (default: 1)"},
                {"--save-plan", "FILE", "Write the plan for 'bench plan' or the window, and run nothing"}});
    return with_run_options(std::move(own));
}

Command scheme_bench_command() {
    return {
        "scheme",
        "Measure the public-key schemes' operations",
        bench_options(WorkloadKind::scheme, "all",
                      {{"--scheme", "NAME,...", "abc, rainbow, sflash, pmi+ (default: these four), or abc-2 to abc-7",
                        false, names_of(schemes::all_schemes(), &schemes::Scheme::id)},
                       word_option(),
                       {"--sweep", "threads=N,...", "Repeat for each number of threads"}}),
        {"quadlab-cli bench scheme", "quadlab-cli bench scheme --scheme abc --threads 1"},
        [](const Call& call) { return run_bench(call, make_plan(call, WorkloadKind::scheme)); }};
}

Command plan_command() {
    return {"plan",
            "Run a plan from a file",
            with_run_options({{"FILE", "FILE", "From --save-plan or the window, or the JSON of a run", true}}),
            {"quadlab-cli bench plan my-plan.json -o results.csv"},
            [](const Call& call) { return run_bench(call, load_plan(call)); }};
}

}  // namespace

Command bench_command() {
    const Command mul{
        "mul",
        "Measure multiplication over GF(2^32)",
        bench_options(WorkloadKind::mul, "the fastest",
                      {{"--sweep", "AXIS=N,...", "Repeat for each value of threads, blocks or block-threads"},
                       {"--blocks", "N", "On a GPU, the blocks of a launch (default: enough for one pass)"},
                       {"--block-threads", "N", "On a GPU, the threads of a block (default: 128)"}}),
        {"quadlab-cli bench mul --method all", "quadlab-cli bench mul --method mul-clmul --threads 1 --json"},
        [](const Call& call) { return run_bench(call, make_plan(call, WorkloadKind::mul)); }};
    const Command quad{"quad",
                       "Measure QUAD's keystream",
                       bench_options(WorkloadKind::quad, "the fastest",
                                     {quad_option(),
                                      reduce_option(),
                                      word_option(),
                                      {"--streams", "L", "Streams at once (default: what suits each method)"},
                                      {"--sweep", "AXIS=N,...",
                                       "Repeat for each value of n, r, field, reduce, word-bits, streams or threads"}}),
                       {"quadlab-cli bench quad --quad 2^32,64,64 --method all",
                        "quadlab-cli bench quad --quad 2,160,160 --sweep n=128,160,256",
                        "quadlab-cli bench quad --quad 2^32,48,48 --reduce 5 --method quad-polynomial-bitsliced"},
                       [](const Call& call) { return run_bench(call, make_plan(call, WorkloadKind::quad)); }};
    const Command file{"file",
                       "Measure encrypting whole files in memory, by size",
                       bench_options(WorkloadKind::quad, "the best of each kind",
                                     {{"--quad", "Q,N,R", "The parameters (default: those of 'encrypt')"},
                                      {"--sizes", "N,...", "Bytes, or with K or M (default: 1K to 16M)"}}),
                       {"quadlab-cli bench file", "quadlab-cli bench file --sizes 1K,1M,64M --threads 1"},
                       [](const Call& call) { return run_bench(call, make_file_plan(call)); }};
    return {.name = "bench",
            .help = "Measure methods, and store the run",
            .examples = {mul.examples.front(), quad.examples.front()},
            .subcommands = {mul, quad, scheme_bench_command(), file, plan_command(), ceilings_command()}};
}

}  // namespace quadlab::cli
