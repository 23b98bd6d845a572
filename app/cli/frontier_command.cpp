// frontier: the fastest parameters for a level of security.
#include <nlohmann/json.hpp>

#include "app/cli/benchmarking.hpp"
#include "app/cli/console.hpp"
#include "app/cli/costs.hpp"
#include "app/cli/exporting.hpp"
#include "engine/bench/json_fields.hpp"
#include "engine/report/frontier.hpp"

namespace quadlab::cli {
namespace {

Json point_json(const bench::FrontierPoint& point) {
    return {{"quad", to_string(point.measured.parameters)},
            {"bits", point.estimate.bits},
            {"bit_operations", point.estimate.bit_operations},
            {"nist_category", security::nist_category(point.estimate.bit_operations)},
            {"underlying_bits", bench::or_null(underlying_bits(point.estimate))},
            {"method", point.measured.method},
            {"streams", point.measured.streams},
            {"threads", point.measured.threads},
            {"bits_per_second", point.measured.rate},
            {"noise", bench::or_null(point.measured.noise)},
            {"on_frontier", point.on_frontier},
            {"ties", point.ties},
            {"in_papers", point.is_papers},
            {"r_below_n", point.is_unanalysed()}};
}

void run_frontier(const Call& call) {
    bench::Level level = security::parse_level(call.text(option::level, "128"));
    level.of_underlying_problem = call.has(option::underlying);
    const std::uint64_t seconds = call.number(option::seconds, 1, 3600).value_or(30);
    const RateUnit unit = chosen_view(call).unit;
    const Execution execution = call.execution();
    const remote::Order order{
        .plan = {.base = {.threads = execution.threads}, .device = execution.device},
        .search = remote::Order::Search{call.text(option::level, "128"), level.of_underlying_problem, seconds}};
    remote::Computer computer = chosen_computer(call);
    const StoredRun stored = run_and_store(order, {&computer, 1}, call, call.stop);
    std::vector<bench::BestRate> rates;
    for (const bench::Result& result : stored.run.results) keep_best(rates, result);
    const bench::Frontier frontier = bench::rank_frontier(rates, level);

    if (call.has(option::json)) {
        Json points = Json::array();
        for (const bench::FrontierPoint& point : frontier.points) points.push_back(point_json(point));
        print_json({{"level", std::lround(level.bits)},
                    {"level_unit", level.is_category ? "bit_operations" : "bits"},
                    {"of", level.of_underlying_problem ? "underlying" : "cipher"},
                    {"winner", frontier.winner() != nullptr ? points.front() : Json()},
                    {"points", points},
                    {"run", stored.run.id}});
    } else {
        print_table(tabulate(frontier, unit));
        if (stored.failure.empty()) report("stored as run " + stored.run.id);
    }
    if (const std::string shortfall = describe_shortfall(stored.run, call.stop.stop_requested()); !shortfall.empty())
        report(shortfall + (call.stop.stop_requested() ? "" : " Allow more with --seconds."));
    const bool failed = report_failures(stored, false);
    throw_if_stopped(call.stop);
    if (frontier.winner() == nullptr)
        throw Error("nothing that reaches the level was measured in time: allow more with --seconds");
    if (failed) throw ReportedFailure();
}

}  // namespace

Command frontier_command() {
    return {"frontier",
            "Search fields, n and r for the fastest parameters at a level of security, measure them, and store the run",
            with_host_options({level_option("The security to reach: bits, or nist1, nist3 or nist5 (default: 128)"),
                               option::underlying("Require the level of the underlying problem, instead of the cipher"),
                               option::seconds("The time to take, with the search (default: 30)"), threads_option,
                               device_option(), unit_option(), database_option, json_option}),
            {"quadlab-cli frontier", "quadlab-cli frontier --level nist1",
             "quadlab-cli frontier --level 192 --underlying --threads 1 --json"},
            run_frontier};
}

}  // namespace quadlab::cli
