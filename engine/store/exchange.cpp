#include "engine/store/exchange.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/bench/json_fields.hpp"
#include "engine/platform/work.hpp"
#include "engine/report/recorded.hpp"
#include "engine/store/run_store.hpp"
#include "engine/text/parse.hpp"
#include "engine/text/unicode.hpp"

namespace quadlab::store {
namespace {

constexpr std::size_t max_run_id_bytes = 64;

std::string require_time(const std::string& text) {
    if (std::optional<std::string> time = in_utc(text)) return std::move(*time);
    throw Error("'started' takes a time with its zone, such as 2026-01-31T12:00:00Z");
}

void require_valid_id(const std::string& id) {
    if (id.size() > max_run_id_bytes || !is_utf8(bytes_of(id)))
        throw Error(fmt::format("'id' takes text of up to {} bytes", max_run_id_bytes));
    // A command line would take a leading dash for an option.
    if (trim(id).empty() || id.starts_with('-') || id != without_controls(id))
        throw Error("'id' cannot be empty, start with a dash, or hold a control character");
}

/// Takes each result, and then its run, out of the document as soon as it has been parsed.
class RunReader {
public:
    explicit RunReader(const std::function<void(const bench::Run&)>& take) : take_(take) {}

    bool offer(std::string_view place, const Json& value) {
        const auto is_in_run = [&](std::string_view part) {
            const std::string_view run = place.ends_with(part) ? place.substr(0, place.size() - part.size()) : "/";
            return run.empty() || run == "/runs/*" || run == "/tables/*/run";
        };
        if (place == "/schema") bench::require_known_schema({{"schema", value}});
        if (value.is_string() && is_in_run("/id"))
            id_ = without_controls(value.get_ref<const std::string&>().substr(0, max_run_id_bytes));
        if (!value.is_object()) return false;
        if (is_in_run("/results/*")) {
            blaming(fmt::format(", result {}", list_.results.size() + 1),
                    [&] { list_.add(bench::read_result(value)); });
            return true;
        }
        if (is_in_run("")) finish_run(value);
        return is_in_run("");
    }

    /// Takes the document without the objects that were offered.
    void finish(const Json& root) {
        if (root.contains("methods")) throw Error("it is a plan, which can be run, and holds no runs");
        if (!root.contains("schema")) throw Error("it is not a file of QUAD Lab runs");
        bench::require_known_schema(root);
        if (root.contains("runs")) {
            if (root.at("runs") != Json::array()) throw Error("'runs' takes a list of objects");
        } else if (root.contains("tables")) {
            if (!root.at("tables").is_array() || root.at("tables").size() != runs_)
                throw Error("each of 'tables' needs a 'run'");
        } else {
            finish_run(root);
        }
    }

private:
    /// An error names the run by its number, and by its id if that has been read.
    void blaming(std::string_view part, const std::function<void()>& read) const {
        try {
            read();
        } catch (const Error& error) {
            throw Error(
                fmt::format("run {}{}{}: {}", runs_ + 1, id_.empty() ? "" : " (" + id_ + ")", part, error.what()));
        }
    }

    void finish_run(const Json& object) {
        blaming("", [&] {
            bench::require_known_schema(object);
            const bench::Fields fields(object, "run", {"id", "started", "complete", "plan", "machine", "results"});
            if (fields.at("results") != Json::array()) throw Error("'results' takes a list of objects");
            const std::string id = fields.text("id", max_run_id_bytes);
            require_valid_id(id);
            take_({id,
                   require_time(fields.text("started")),
                   fields.flag("complete"),
                   bench::read_plan(fields.at("plan")),
                   bench::read_machine(fields.at("machine")),
                   std::exchange(list_, {}).results,
                   {},
                   bench::read_hosts(fields.at("hosts"))});
        });
        ++runs_;
        id_.clear();
    }

    const std::function<void(const bench::Run&)>& take_;
    bench::ResultList list_;
    std::size_t runs_ = 0;
    std::string id_;
};

}  // namespace

void read_runs(platform::Reader& file, const std::function<void(const bench::Run&)>& take) try {
    if (file.size() > max_import_mebibytes << 20)
        throw Error(fmt::format("it is larger than {} MiB", max_import_mebibytes));
    RunReader reader(take);
    reader.finish(parse_json(std::bind_front(&platform::Reader::read, &file), max_import_mebibytes,
                             std::bind_front(&RunReader::offer, &reader)));
} catch (const Cancelled&) {
    throw;
} catch (const std::exception& error) {
    throw Error(fmt::format("cannot import {}: {}", file.name(), reason_for(error)));
}

Imported import_file(platform::Reader& file, const std::filesystem::path& database) {
    std::optional<RunStore> store;
    std::optional<Transaction> transaction;
    Imported imported;
    read_runs(file, [&](const bench::Run& run) {
        if (!store) transaction.emplace(store.emplace(database).begin_import());
        const bool is_new = store->import_run(run);
        if (is_new) store->mark_imported(run.id);
        (is_new ? imported.added : imported.already_there).push_back(run.id);
    });
    if (transaction) transaction->commit();
    return imported;
}

// Loading has checked the plan, the machine and the results as an import does.
void require_importable(const bench::Run& run) try {
    require_valid_id(run.id);
    require_time(run.started);
} catch (const Error& error) {
    throw DamagedRun(fmt::format("the stored run '{}' is damaged, and is left out: {}",
                                 without_controls(run.id.substr(0, max_run_id_bytes)), error.what()));
}

Imported import_files(std::span<const std::filesystem::path> paths, const std::filesystem::path& database,
                      const std::function<std::unique_ptr<platform::Reader>(const std::filesystem::path&)>& open) {
    Imported all;
    for (const std::filesystem::path& path : paths) {
        try {
            const Imported own = import_file(*open(path), database);
            all.added.insert(all.added.end(), own.added.begin(), own.added.end());
            all.already_there.insert(all.already_there.end(), own.already_there.begin(), own.already_there.end());
        } catch (const Cancelled&) {
            throw;
        } catch (const Error& error) {
            if (paths.size() == 1) throw;
            all.refusals.emplace_back(error.what());
        }
    }
    return all;
}

std::string Imported::summary() const {
    std::string text = "Imported " + format_count(added.size(), "run") + ".";
    if (const std::size_t known = already_there.size(); known != 0)
        text += fmt::format(" {} {} stored already.", known, known == 1 ? "was" : "were");
    if (const std::size_t refused = refusals.size(); refused != 0)
        text += fmt::format(" {} {} refused.", format_count(refused, "file"), refused == 1 ? "was" : "were");
    return text;
}

std::size_t export_stored(const std::filesystem::path& database, std::vector<std::string> ids, bench::Format format,
                          const bench::View& view, const bench::Write& write,
                          const std::function<void(const std::string&)>& notify) {
    RunLoader loader(database);
    for (std::string& id : ids) id = loader.full_id(id);
    if (ids.empty()) {
        ids = names_of(list_runs(database), &RunEntry::id);
        std::ranges::reverse(ids);
    }
    std::uint64_t bytes = 0;
    bench::RunExport file(format, view, [&](std::string_view text) { bytes += text.size(), write(text); });
    std::size_t left_out = 0;
    for (const std::string& id : ids) {
        try {
            const bench::Run run = loader.load(id);
            require_importable(run);
            if (!run.damage.empty()) notify(run.damage);
            file.add(run);
        } catch (const DamagedRun& error) {
            notify(error.what());
            ++left_out;
        }
    }
    file.finish();
    if (format == bench::Format::json && bytes > max_import_mebibytes << 20)
        notify(
            fmt::format("a file of over {} MiB cannot be imported: export fewer runs at a time", max_import_mebibytes));
    return left_out;
}

}  // namespace quadlab::store
