#include "engine/store/run_store.hpp"

#include <fmt/format.h>

#include <utility>

#include "engine/bench/json.hpp"
#include "engine/platform/host.hpp"
#include "engine/platform/identity.hpp"
#include "engine/text/parse.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::store {
namespace {

/// "QUAD" in ASCII.
constexpr std::int64_t application_id = 0x51554144;

/// Entry i takes the schema from version i to i + 1. A released entry never changes.
///
/// A result is stored as the JSON that the CLI prints. The other columns are computed from it, for people who use SQL.
constexpr std::array migrations{R"sql(
    CREATE TABLE runs (
        id       TEXT PRIMARY KEY NOT NULL,
        started  TEXT NOT NULL,
        complete INTEGER NOT NULL,
        plan     TEXT NOT NULL,
        machine  TEXT NOT NULL
    );
    CREATE TABLE results (
        run_id          TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
        position        INTEGER NOT NULL,
        record          TEXT NOT NULL,
        method          TEXT AS (json_extract(record, '$.method')),
        device          TEXT AS (json_extract(record, '$.device')),
        quad            TEXT AS (json_extract(record, '$.quad')),
        threads         INTEGER AS (json_extract(record, '$.threads')),
        streams         INTEGER AS (json_extract(record, '$.streams')),
        status          TEXT AS (json_extract(record, '$.status')),
        bits_per_second REAL AS (json_extract(record, '$.bits_per_second')),
        PRIMARY KEY (run_id, position)
    );
)sql"};

bool is_later_state(const bench::Result& result, const bench::Result& stored) {
    return stored.unfinished && (!result.unfinished || result.samples.size() > stored.samples.size());
}

}  // namespace

std::filesystem::path default_database() { return platform::data_folder() / "runs.sqlite"; }

bool is_part_of_database(const std::filesystem::path& output, const std::filesystem::path& database) {
    std::error_code ignored;
    const std::filesystem::path target = weakly_canonical(absolute(output, ignored), ignored);
    const std::string stem = weakly_canonical(absolute(database, ignored), ignored).string();
    return platform::writes_over(output, database) ||
           (!target.empty() && (target == stem || target == stem + "-wal" || target == stem + "-shm"));
}

RunStore::RunStore(const std::filesystem::path& path) : database_(path) {
    database_.script("PRAGMA foreign_keys = ON");
    if (schema_version() == migrations.size()) return;
    database_.enable_wal();
    database_.transaction([&] {
        // Asked again under the lock: another process may have been first.
        for (std::size_t version = schema_version(); version < migrations.size(); ++version) {
            database_.script(migrations.at(version));
        }
        database_.script(
            fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id, migrations.size()));
    });
}

std::size_t RunStore::schema_version() const {
    std::int64_t version = 0;
    database_.query(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version",
        {}, [&](const Row& row) {
            version = row.integer(1);
            const bool blank = row.integer(0) == 0 && version == 0 && row.integer(2) == 0;
            if (!blank && row.integer(0) != application_id) database_.fail("it belongs to another program");
        });
    if (version < 0 || version > std::ssize(migrations)) {
        database_.fail(
            fmt::format("a newer QUAD Lab wrote it (schema {}; this one knows {})", version, migrations.size()));
    }
    return static_cast<std::size_t>(version);
}

std::vector<RunEntry> RunStore::list() const {
    std::vector<RunEntry> entries;
    database_.query(
        "SELECT id, started, iif(json_valid(plan), json_extract(plan, '$.name'), 'Damaged run'), "
        "iif(json_valid(plan), json_extract(plan, '$.note'), ''), "
        "iif(json_valid(machine), json_extract(machine, '$.cpu'), ''), "
        "iif(json_valid(machine), (SELECT group_concat(value, '; ') FROM json_each(machine, '$.gpus')), ''), complete, "
        "(SELECT count(*) FROM results WHERE run_id = runs.id) FROM runs ORDER BY started DESC, rowid DESC",
        {}, [&](const Row& row) {
            entries.push_back({row.text(0), row.text(1), row.text(2), row.text(3), row.text(4), row.text(5),
                               row.integer(6) != 0, static_cast<std::size_t>(row.integer(7))});
        });
    return entries;
}

std::vector<BestRate> RunStore::best_rates(const std::string& cpu) const {
    std::vector<BestRate> rates;
    // With max(), SQLite takes the other columns from the row that holds it.
    database_.query(
        "SELECT record, max(bits_per_second) FROM results WHERE status = 'measured' AND quad IS NOT NULL AND run_id IN "
        "(SELECT id FROM runs WHERE iif(json_valid(machine) AND json_valid(plan), "
        "json_extract(machine, '$.cpu') = ? AND json_extract(plan, '$.sweep.axis') IS NOT 'size', 0)) "
        "GROUP BY quad, ifnull(json_extract(record, '$.reduce'), 0)",
        {cpu}, [&](const Row& row) {
            const bench::Result result = bench::parse_result(row.text(0));
            if (const auto summary = result.summary(); summary && result.quad)
                rates.push_back({*result.quad, result.method, summary->median});
        });
    return rates;
}

bench::Run RunStore::load(const std::string& id) const {
    bench::Run run;
    database_.snapshot([&] {
        database_.query("SELECT started, complete, plan, machine FROM runs WHERE id = ?", {id}, [&](const Row& row) {
            run = {id, row.text(0), row.integer(1) != 0, bench::parse_plan(row.text(2)),
                   bench::parse_machine(row.text(3))};
        });
        if (run.id.empty()) throw Error(fmt::format("there is no run '{}'", id));
        database_.query("SELECT record FROM results WHERE run_id = ? ORDER BY position", {id},
                        [&](const Row& row) { run.results.push_back(bench::parse_result(row.text(0))); });
    });
    return run;
}

void RunStore::require_intact() const {
    database_.query("PRAGMA quick_check(1)", {}, [&](const Row& row) {
        if (row.text(0) != "ok") database_.fail("it is damaged");
    });
    database_.query("SELECT run_id, position, record FROM results LIMIT 0", {});
}

void RunStore::add_run(const bench::Run& run) {
    require_intact();
    insert_run(run);
}

void RunStore::insert_run(const bench::Run& run) {
    database_.query("INSERT INTO runs (id, started, complete, plan, machine) VALUES (?, ?, 0, ?, ?)",
                    {run.id, run.started, to_json_text(run.plan), to_json_text(run.machine)});
}

void RunStore::put_result(const std::string& run_id, std::size_t position, const bench::Result& result) {
    database_.query("REPLACE INTO results (run_id, position, record) VALUES (?, ?, ?)",
                    {run_id, static_cast<std::int64_t>(position), to_json_text(result)});
}

void RunStore::mark_complete(const std::string& run_id) {
    database_.query("UPDATE runs SET complete = 1 WHERE id = ?", {run_id});
}

std::optional<bool> RunStore::is_complete(const std::string& id) const {
    std::optional<bool> complete;
    database_.query("SELECT complete FROM runs WHERE id = ?", {id},
                    [&](const Row& row) { complete = row.integer(0) != 0; });
    return complete;
}

void RunStore::require_run(const std::string& id) const {
    if (!is_complete(id).has_value()) throw Error(fmt::format("there is no run '{}'", id));
}

void RunStore::annotate(const std::string& id, const std::optional<std::string>& name,
                        const std::optional<std::string>& note) {
    bench::require_short(name.value_or(""), note.value_or(""));
    if (name && trim(*name).empty()) throw UsageError("a run's name cannot be empty");
    require_intact();
    database_.transaction([&] {
        bench::Plan plan = load(id).plan;
        plan.name = name.value_or(plan.name);
        plan.note = note.value_or(plan.note);
        database_.query("UPDATE runs SET plan = ? WHERE id = ?", {to_json_text(plan), id});
    });
}

void RunStore::remove(std::span<const std::string> ids) {
    require_intact();
    database_.transaction([&] {
        for (const std::string& id : ids) require_run(id);
        for (const std::string& id : ids) database_.query("DELETE FROM runs WHERE id = ?", {id});
    });
}

std::vector<std::string> RunStore::import_runs(std::span<const bench::Run> runs) {
    require_intact();
    std::vector<std::string> added;
    database_.transaction([&] {
        for (const bench::Run& run : runs) {
            const std::optional<bool> complete = is_complete(run.id);
            if (complete.value_or(false)) continue;
            std::vector<bench::Result> stored;
            if (complete.has_value()) {
                stored = load(run.id).results;
            } else {
                insert_run(run);
                added.push_back(run.id);
            }
            for (std::size_t i = 0; i < run.results.size(); ++i) {
                if (i >= stored.size() || is_later_state(run.results[i], stored[i]))
                    put_result(run.id, i, run.results[i]);
            }
            if (run.complete) mark_complete(run.id);
        }
    });
    return added;
}

std::vector<RunEntry> list_runs(const std::filesystem::path& path) {
    std::error_code error;
    if (!std::filesystem::exists(path, error) && !error) return {};
    return RunStore(path).list();
}

std::vector<bench::Run> load_runs(const std::filesystem::path& path, std::span<const std::string> ids,
                                  const std::stop_token& stop) {
    if (ids.empty()) return {};
    if (std::error_code error; !std::filesystem::exists(path, error) && !error)
        throw Error(fmt::format("there is no run '{}'", ids.front()));
    const RunStore store(path);
    std::vector<bench::Run> runs;
    for (const std::string& id : ids) {
        throw_if_stopped(stop);
        runs.push_back(store.load(id));
    }
    return runs;
}

std::vector<BestRate> best_rates(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored) ? RunStore(path).best_rates(cpu_device().name)
                                                  : std::vector<BestRate>();
}

void StoreSink::attempt(const std::function<void()>& action) {
    if (!failure_.empty()) return;
    try {
        action();
    } catch (const Error& error) {
        failure_ = error.what();
    }
}

void StoreSink::run_started(const bench::Run& run, std::size_t /*cases*/) {
    attempt([&] {
        store_ = std::make_unique<RunStore>(path_);
        store_->add_run(run);
    });
}

void StoreSink::case_changed(const bench::Run& run, std::size_t position) {
    const bench::Result& result = run.results[position];
    if (!result.unfinished || !result.samples.empty()) attempt([&] { store_->put_result(run.id, position, result); });
}

void StoreSink::run_finished(const bench::Run& run) {
    if (run.complete) attempt([&] { store_->mark_complete(run.id); });
    if (std::exchange(failure_, {}).empty()) return;
    attempt([&] { RunStore(path_).import_runs({&run, 1}); });
}

}  // namespace quadlab::store
