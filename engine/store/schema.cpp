#include "engine/store/schema.hpp"

#include <fmt/format.h>

#include <array>

namespace quadlab::store {
namespace {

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
)sql",
                                R"sql(
    -- A database of version 1 has these tables if it has kept an attack.
    CREATE TABLE IF NOT EXISTS attacks (id INTEGER PRIMARY KEY, record TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS toy_attacks (
        quad            TEXT NOT NULL,
        reduce          INTEGER NOT NULL,
        broken          INTEGER NOT NULL,
        degree          INTEGER NOT NULL,
        multiplications INTEGER NOT NULL
    );
    CREATE TABLE solutions (id INTEGER PRIMARY KEY, record TEXT NOT NULL);
    ALTER TABLE runs ADD COLUMN hosts TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE runs ADD COLUMN imported INTEGER NOT NULL DEFAULT 0;
    -- It may hold an imported time in any zone.
    UPDATE runs SET started = strftime('%Y-%m-%dT%H:%M:%SZ', started)
        WHERE started <> strftime('%Y-%m-%dT%H:%M:%SZ', started);
)sql"};

std::size_t schema_version(const Database& database) {
    std::int64_t version = 0;
    database.query(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version",
        {}, [&](const Row& row) {
            version = row.integer(1);
            const bool blank = row.integer(0) == 0 && version == 0 && row.integer(2) == 0;
            if (!blank && row.integer(0) != application_id) database.fail("it belongs to another program");
        });
    if (version < 0 || version > std::ssize(migrations))
        database.fail(
            fmt::format("a newer QUAD Lab wrote it (schema {}; this one knows {})", version, migrations.size()));
    return static_cast<std::size_t>(version);
}

void migrate(const Database& database) {
    Transaction transaction(database);
    // The version is asked for under the lock, since another process may have been first.
    for (std::size_t version = schema_version(database); version < migrations.size(); ++version)
        database.script(migrations.at(version));
    database.script(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id, migrations.size()));
    transaction.commit();
}

}  // namespace

void bring_up_to_date(Database& database) {
    const std::size_t version = schema_version(database);
    if (version == migrations.size()) return;
    try {
        version == 0 ? database.prefer_wal() : require_intact(database);
        migrate(database);
    } catch (const Busy&) {
        throw;
    } catch (const Error& error) {
        if (version == 0) throw;
        database.continue_in_copy([&] { migrate(database); }, error.what());
    }
}

void require_intact(const Database& database) {
    database.query("PRAGMA quick_check(1)", {}, [&](const Row& row) {
        if (row.text(0) != "ok") database.fail("it is damaged");
    });
    database.query("SELECT run_id, position, record FROM results LIMIT 0", {});
}

}  // namespace quadlab::store
