#include "engine/store/run_store.hpp"

#include <fmt/format.h>

#include "engine/bench/json.hpp"
#include "engine/platform/host.hpp"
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

}  // namespace

std::filesystem::path default_database() { return platform::data_folder() / "runs.sqlite"; }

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
        "iif(json_valid(machine), json_extract(machine, '$.cpu'), ''), complete, "
        "(SELECT count(*) FROM results WHERE run_id = runs.id) FROM runs ORDER BY started DESC, rowid DESC",
        {}, [&](const Row& row) {
            entries.push_back({row.text(0), row.text(1), row.text(2), row.text(3), row.integer(4) != 0,
                               static_cast<std::size_t>(row.integer(5))});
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
    database_.query("SELECT started, complete, plan, machine FROM runs WHERE id = ?", {id}, [&](const Row& row) {
        run = {id, row.text(0), row.integer(1) != 0, bench::parse_plan(row.text(2)), bench::parse_machine(row.text(3))};
    });
    if (run.id.empty()) throw Error(fmt::format("there is no run '{}'", id));
    database_.query("SELECT record FROM results WHERE run_id = ? ORDER BY position", {id},
                    [&](const Row& row) { run.results.push_back(bench::parse_result(row.text(0))); });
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

void RunStore::add_result(const std::string& run_id, std::size_t position, const bench::Result& result) {
    database_.query("INSERT INTO results (run_id, position, record) VALUES (?, ?, ?)",
                    {run_id, static_cast<std::int64_t>(position), to_json_text(result)});
}

void RunStore::mark_complete(const std::string& run_id) {
    database_.query("UPDATE runs SET complete = 1 WHERE id = ?", {run_id});
}

std::vector<std::string> RunStore::import_runs(std::span<const bench::Run> runs) {
    require_intact();
    std::vector<std::string> added;
    database_.transaction([&] {
        for (const bench::Run& run : runs) {
            std::optional<std::size_t> stored;
            bool complete = false;
            database_.query(
                "SELECT complete, (SELECT count(*) FROM results WHERE run_id = runs.id) FROM runs WHERE id = ?",
                {run.id}, [&](const Row& row) { complete = row.integer(0) != 0, stored = row.integer(1); });
            if (complete) continue;
            if (!stored) {
                insert_run(run);
                added.push_back(run.id);
            }
            for (std::size_t i = stored.value_or(0); i < run.results.size(); ++i) add_result(run.id, i, run.results[i]);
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

std::vector<BestRate> best_rates(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored) ? RunStore(path).best_rates(cpu_device().name)
                                                  : std::vector<BestRate>();
}

StoreSink::StoreSink(const std::filesystem::path& path) {
    attempt([&] { store_ = std::make_unique<RunStore>(path); });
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
    attempt([&] { store_->add_run(run); });
}

void StoreSink::case_finished(const bench::Run& run) {
    attempt([&] { store_->add_result(run.id, run.results.size() - 1, run.results.back()); });
}

void StoreSink::run_finished(const bench::Run& run) {
    if (run.complete) attempt([&] { store_->mark_complete(run.id); });
}

}  // namespace quadlab::store
