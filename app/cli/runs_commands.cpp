// runs: what was measured.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/cli/command.hpp"
#include "app/cli/console.hpp"
#include "engine/platform/crypto.hpp"
#include "engine/platform/identity.hpp"
#include "engine/store/exchange.hpp"
#include "engine/store/run_store.hpp"
#include "engine/text/units.hpp"

namespace quadlab::cli {
namespace {

ExitCode list_runs(const Call& call) {
    const std::string path = call.database();
    const auto entries = store::list_runs(path);
    Json json = Json::array();
    Table table{{"RUN", "STARTED", "RESULTS", "STATE", "NAME"}};
    for (const store::RunEntry& entry : entries) {
        json.push_back({{"id", entry.id},
                        {"started", entry.started},
                        {"results", entry.results},
                        {"complete", entry.complete},
                        {"name", entry.name},
                        {"cpu", entry.cpu}});
        table.push_back({entry.id, entry.started, std::to_string(entry.results),
                         entry.complete ? "complete" : "partial", entry.name});
    }
    if (call.has("--json")) {
        print_json(json);
    } else if (entries.empty()) {
        report(fmt::format("no runs in '{}' yet: try 'quadlab-cli bench mul'", path));
    } else {
        print_table(table);
    }
    return success;
}

/// Those that are named, or else all, oldest first.
std::vector<bench::Run> chosen_runs(const Call& call) {
    const std::vector<store::RunEntry> entries = store::list_runs(call.database());
    std::vector<std::string> ids = call.operands;
    if (ids.empty())
        std::transform(entries.rbegin(), entries.rend(), std::back_inserter(ids),
                       [](const store::RunEntry& entry) { return entry.id; });
    if (ids.empty()) return {};
    if (entries.empty()) throw Error(fmt::format("there is no run '{}'", ids.front()));
    const store::RunStore store(call.database());
    std::vector<bench::Run> runs;
    for (const std::string& id : ids) {
        throw_if_stopped(call.stop);
        runs.push_back(store.load(id));
    }
    return runs;
}

ExitCode export_runs(const Call& call) {
    const std::string format = call.text("--format", "json");
    if (format != "json" && format != "csv") throw UsageError(fmt::format("--format is json or csv, not '{}'", format));
    if (platform::writes_over(call.text("--output", platform::standard_stream), call.database())) {
        throw UsageError("the output is the run database itself: choose another name");
    }
    const auto file = call.output(call.stop);
    const std::vector<bench::Run> runs = chosen_runs(call);
    file->write(bytes_of(format == "csv" ? store::export_csv(runs) : to_text(store::export_json(runs), 2) + "\n"));
    file->commit();
    return success;
}

ExitCode import_runs(const Call& call) {
    platform::InputFile file(call.text("FILE"), call.stop);
    const std::vector<bench::Run> runs = store::read_runs(file);
    const std::vector<std::string> added = store::RunStore(call.database()).import_runs(runs);
    if (call.has("--json")) {
        print_json({{"added", added}, {"already_there", runs.size() - added.size()}});
    } else {
        print(fmt::format("Added {}; {} there already.\n", format_count(added.size(), "run"),
                          runs.size() - added.size()));
    }
    return success;
}

}  // namespace

Command runs_command() {
    const Command list{"list",
                       "List the stored runs, newest first",
                       {database_option(), json_option()},
                       {"quadlab-cli runs list"},
                       list_runs};
    const Command save{"export",
                       "Write runs as JSON, which can be imported, or as CSV",
                       {{"ID...", "ID", "Runs, as 'runs list' names them (default: all)"},
                        {"--format", "json|csv", "The default is json"},
                        output_option(),
                        force_option(),
                        database_option()},
                       {"quadlab-cli runs export -o runs.json", "quadlab-cli runs export --format csv"},
                       export_runs};
    const Command load{
        "import",
        "Add runs from another computer",
        {{"FILE", "FILE", "JSON from 'runs export', 'survey', 'bench' or 'reproduce'; - is standard input", true},
         database_option(),
         json_option()},
        {"quadlab-cli runs import runs.json"},
        import_runs};
    return {.name = "runs",
            .help = "Work with stored runs",
            .examples = {list.examples.front(), save.examples.front(), load.examples.front()},
            .subcommands = {list, save, load}};
}

}  // namespace quadlab::cli
