// runs: what was measured.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/cli/benchmarking.hpp"
#include "app/cli/console.hpp"
#include "app/cli/exporting.hpp"
#include "app/cli/hosts.hpp"
#include "engine/bench/json_fields.hpp"
#include "engine/platform/input_file.hpp"
#include "engine/store/attacks.hpp"
#include "engine/store/exchange.hpp"
#include "engine/store/run_store.hpp"
#include "engine/text/units.hpp"

namespace quadlab::cli {
namespace {

void list_runs(const Call& call) {
    const std::string path = call.database();
    const auto entries = call.has(option::recorded) ? store::list_recorded_runs() : store::list_runs(path);
    Json json = Json::array();
    Rows table{{"RUN", "STARTED", "RESULTS", "STATE", "NAME"}};
    for (const store::RunEntry& entry : entries) {
        json.push_back({{"id", entry.id},
                        {"started", entry.started},
                        {"results", entry.results},
                        {"complete", entry.complete},
                        {"name", entry.name},
                        {"note", bench::or_null(entry.note)},
                        {"cpu", entry.cpu},
                        {"gpus", bench::or_null(entry.gpus)},
                        {"recorded", entry.recorded},
                        {"servers", bench::or_null(entry.hosts)},
                        {"imported", entry.imported}});
        table.push_back({entry.id, entry.started, std::to_string(entry.results),
                         entry.recorded   ? "recorded"
                         : entry.complete ? "complete"
                                          : "partial",
                         entry.name + (entry.hosts.empty() ? "" : " (on " + entry.hosts + ")") +
                             (entry.imported ? " (imported)" : "")});
    }
    if (call.has(option::json)) return print_json(json);
    if (entries.empty()) return report(fmt::format("no runs in '{}' yet: try 'quadlab-cli bench mul'", path));
    print_rows(table);
}

void list_attacks(const Call& call) {
    const Json attacks = store::list_records(call.database(), store::Records::attacks);
    if (call.has(option::json)) return print_json(attacks);
    if (!attacks.empty()) return print_table(store::record_table(store::Records::attacks, attacks));
    report(fmt::format("no attacks in '{}' yet: try 'quadlab-cli attack --quad 2^8,6,6'", call.database()));
}

bench::Run named_run(const Call& call, option::Text operand) {
    bench::Run run = std::move(store::load_runs(call.database(), std::array{call.text(operand)}).front());
    if (!run.damage.empty()) report(run.damage);
    return run;
}

void show_run(const Call& call) {
    const bench::View view = chosen_view(call);
    const bench::Run run = named_run(call, option::id);
    call.has(option::json) ? print_json(to_json(run, view)) : print_table(tabulate(run, view));
}

void export_runs(const Call& call) {
    const bench::Format format = chosen_format(call);
    const bench::View view = chosen_view(call);
    const auto file = open_export(call, call.stop);
    const std::size_t left_out = store::export_stored(
        call.database(), call.operands, format, view, [&](std::string_view text) { file->write(bytes_of(text)); },
        report);
    file->commit();
    if (left_out != 0 && !call.operands.empty()) throw ReportedFailure();
}

/// Names each case that is below the ratio, and returns whether one surely is.
bool report_slowdowns(const bench::Comparison& comparison, double least) {
    bool any = false;
    for (const bench::Match& match : comparison.matches) {
        if (match.ratio >= least) continue;
        const bool is_sure = match.interval && match.interval->high < least;
        const bench::Result& result = comparison.b.results[match.in_b];
        report(fmt::format("{} ({}) is {} below {}: B / A is {}, {}", result.method,
                           describe_work(comparison.b.plan, result), is_sure ? "surely" : "not surely", least,
                           format_number(match.ratio),
                           match.interval ? "in the interval " + describe(*match.interval) : "from a single sample"));
        any = any || is_sure;
    }
    return any;
}

void compare_runs(const Call& call) {
    const std::optional<double> least = call.amount(option::fail_below, "a ratio above 0, such as 0.9", 1e18);
    if (call.has(option::json) && call.has(option::format)) throw UsageError("give --json or --format, not both");
    const RateUnit unit = chosen_view(call).unit;
    const bench::Format by_name = chosen_format(call);
    const bench::Format format = call.has(option::json) ? bench::Format::json : by_name;
    const bench::Comparison comparison = bench::compare(named_run(call, option::run_a), named_run(call, option::run_b));
    if (call.has(option::json) || call.has(option::format) || call.has(option::output)) {
        finish_export(*open_export(call, call.stop), bench::export_comparison(comparison, format, unit));
    } else {
        print_table(tabulate(comparison, unit));
    }
    if (comparison.matches.empty()) report("the runs have no measured case in common");
    if (!least) return;
    if (comparison.matches.empty()) throw Error("--fail-below had nothing to check");
    if (report_slowdowns(comparison, *least)) throw ReportedFailure();
    report(fmt::format("passed: of {}, none is surely below {}",
                       format_count(comparison.matches.size(), "matched case"), *least));
}

void edit_run(const Call& call) {
    if (!call.has(option::name) && !call.has(option::note)) throw UsageError("give --name, --note or both");
    const auto given = [&](option::Text name) {
        return call.has(name) ? std::optional(call.text(name)) : std::nullopt;
    };
    const std::string id = named_run(call, option::id).id;
    store::require_changeable(id);
    store::RunStore(call.database()).annotate(id, given(option::name), given(option::note));
}

void delete_runs(const Call& call) {
    if (call.operands.empty()) throw UsageError("name the runs to delete, as 'runs list' does");
    store::RunLoader loader(call.database());
    const auto ids = names_of(call.operands, [&](const std::string& start) { return loader.full_id(start); });
    std::ranges::for_each(ids, store::require_changeable);
    store::RunStore(call.database()).remove(ids);
}

void import_runs(const Call& call) {
    if (call.operands.empty()) throw UsageError("name the files to import");
    const std::vector<std::filesystem::path> paths(call.operands.begin(), call.operands.end());
    const store::Imported imported = store::import_files(
        paths, call.database(),
        [&](const std::filesystem::path& path) { return std::make_unique<platform::InputFile>(path, call.stop); });
    std::ranges::for_each(imported.refusals, report);
    call.has(option::json) ? print_json({{"added", imported.added}, {"already_there", imported.already_there.size()}})
                           : print(imported.summary() + "\n");
    if (!imported.refusals.empty()) throw ReportedFailure();
}

Command resume_command() {
    const std::vector<Option> options{option::id("The run", true),
                                      method_file_option,
                                      option::output("Also write the results to this file"),
                                      format_option("by the file's extension, or json"),
                                      force_option,
                                      database_option,
                                      json_option};
    return {"resume",
            "Measure what a stopped run still lacks",
            with_host_options(with_view_options(options), true),
            {"quadlab-cli runs resume 3f9c"},
            [](const Call& call) {
                measure_and_print(call, false, [&] { return resume_and_store(named_run(call, option::id), call); });
            }};
}

Command compare_command() {
    return {
        "compare",
        "Set two runs side by side, from one computer or from two",
        {option::run_a("The run to compare with", true), option::run_b("The run whose rates are divided by A's", true),
         option::fail_below("Exit 1 if a case's whole interval of B / A is below this, such as 0.9"),
         format_option("by the file's extension, or a table for the terminal"), unit_option(), output_option(),
         force_option, database_option, json_option},
        {"quadlab-cli runs compare 3f9c0a1b2d4e5f60 8a7b6c5d4e3f2a10",
         "quadlab-cli runs compare 3f9c0a1b2d4e5f60 8a7b6c5d4e3f2a10 --fail-below 0.9"},
        compare_runs};
}

Command edit_command() {
    return {"edit",
            "Name a run, or keep a note with it",
            {option::id("The run", true), option::name("Its new name"),
             option::note("Its new note; an empty one removes it"), database_option},
            {"quadlab-cli runs edit 3f9c0a1b2d4e5f60 --name 'Before the change'"},
            edit_run};
}

}  // namespace

Command runs_command() {
    const Command show{"show",
                       "Print a run's machine and results",
                       with_view_options({option::id("The run", true), database_option, json_option}),
                       {"quadlab-cli runs show 3f9c0a1b2d4e5f60 --unit MB/s"},
                       show_run};
    const Command remove{"delete",
                         "Delete runs for good",
                         {option::ids("The runs"), database_option},
                         {"quadlab-cli runs delete 3f9c0a1b2d4e5f60"},
                         delete_runs};
    const Command list{
        "list",
        "List the stored runs, newest first",
        {option::recorded("List the GPU runs that ship with the program instead"), database_option, json_option},
        {"quadlab-cli runs list", "quadlab-cli runs list --recorded"},
        list_runs};
    const Command save{"export",
                       "Write runs as JSON, which can be imported, or as a table",
                       with_view_options({option::ids("Runs, as 'runs list' names them (default: all)"),
                                          format_option("by the file's extension, or json"), output_option(),
                                          force_option, database_option}),
                       {"quadlab-cli runs export -o runs.json", "quadlab-cli runs export --format csv"},
                       export_runs};
    const Command load{"import",
                       "Add runs from another computer",
                       {option::files("JSON from 'runs export', 'survey', 'bench' or 'reproduce'; - is standard input"),
                        database_option, json_option},
                       {"quadlab-cli runs import runs.json", "quadlab-cli runs import laptop.json server.json"},
                       import_runs};
    const Command attacks{"attacks",
                          "List the stored attacks on toys, newest first",
                          {database_option, json_option},
                          {"quadlab-cli runs attacks"},
                          list_attacks};
    return {.name = "runs",
            .help = "Work with stored runs. Any unique start of an id names a run",
            .examples = {list.examples.front(), save.examples.front(), load.examples.front()},
            .subcommands = {list, show, compare_command(), resume_command(), save, load, edit_command(), remove,
                            attacks, fetch_command()}};
}

}  // namespace quadlab::cli
