#include "engine/store/run_store.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "engine/bench/experiment.hpp"
#include "engine/platform/host.hpp"
#include "engine/platform/identity.hpp"
#include "engine/report/recorded.hpp"
#include "engine/report/result_json.hpp"
#include "engine/store/schema.hpp"
#include "engine/text/parse.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::store {
namespace {

/// What is the same in every copy of a run, however it was named since.
std::string origin_of(const bench::Run& run) {
    bench::Plan plan = run.plan;
    plan.name = plan.note = "";
    return run.started + to_json_text(plan) + to_json_text(run.machine);
}

/// Whether `late` is the same measurement as `early`, and has all that `early` has.
bool continues(const bench::Result& late, const bench::Result& early) {
    const auto subject = [](const bench::Result& result) {
        return std::tie(result.method, result.quad, result.scheme, result.sweep_values, result.host);
    };
    const bool has_samples = std::ranges::mismatch(early.samples, late.samples).in1 == early.samples.end();
    return subject(late) == subject(early) && has_samples &&
           (early.unfinished || early.status == bench::Status::cancelled ||
            (late.samples == early.samples && !late.unfinished));
}

std::optional<bench::Result> try_result(const std::string& record) try {
    return bench::parse_result(record);
} catch (const Error&) {
    return std::nullopt;
}

[[noreturn]] void refuse_unknown(std::string_view id) { throw Error(fmt::format("there is no run '{}'", id)); }

bench::Run require_found(std::optional<bench::Run> run, std::string_view id) {
    if (!run) refuse_unknown(id);
    return std::move(*run);
}

/// `ids` are the first of the stored runs that start so, in order.
std::string choose_id(const std::string& start, std::vector<std::string> ids) {
    if (bench::find_recorded(start) != nullptr || (!ids.empty() && ids.front() == start)) return start;
    if (start.starts_with('r')) {
        for (const bench::Run& run : bench::recorded_runs()) {
            if (run.id.starts_with(start)) ids.push_back(run.id);
        }
    }
    if (ids.empty() || start.empty()) refuse_unknown(start);
    if (ids.size() > 1)
        throw Error(fmt::format("several runs start with '{}', such as {} and {}", start, ids[0], ids[1]));
    return ids.front();
}

[[noreturn]] void refuse_conflict(std::string_view what) {
    throw Error(
        fmt::format("it conflicts with the stored run of the same id, which has {}. Delete that run first, or import "
                    "into another database",
                    what));
}

}  // namespace

std::filesystem::path default_database() { return platform::data_folder() / "runs.sqlite"; }

bool is_missing(const std::filesystem::path& path) {
    std::error_code error;
    return !std::filesystem::exists(path, error) && !error;
}

void require_changeable(std::string_view id) {
    if (bench::find_recorded(id) != nullptr)
        throw Error(
            fmt::format("run '{}' is recorded: it ships with the program, and cannot be changed or deleted", id));
}

bool is_part_of_database(const std::filesystem::path& output, const std::filesystem::path& database) {
    std::error_code ignored;
    const std::filesystem::path target = weakly_canonical(absolute(output, ignored), ignored);
    const std::string stem = weakly_canonical(absolute(database, ignored), ignored).string();
    return platform::writes_over(output, database) ||
           (!target.empty() && (target == stem || target == stem + "-wal" || target == stem + "-shm"));
}

RunStore::RunStore(const std::filesystem::path& path, Patience patience) : database_(path, patience) {
    bring_up_to_date(database_);
    database_.script("PRAGMA foreign_keys = ON");
}

std::vector<RunEntry> RunStore::list() const {
    std::vector<RunEntry> entries;
    database_.query(
        "SELECT id, substr(started, 1, 40), "
        "iif(json_valid(plan), substr(json_extract(plan, '$.name'), 1, 200), 'Damaged run'), "
        "iif(json_valid(plan), substr(json_extract(plan, '$.note'), 1, 4000), ''), "
        "iif(json_valid(machine), substr(json_extract(machine, '$.cpu'), 1, 300), ''), "
        "iif(json_valid(machine), (SELECT substr(group_concat(value, '; '), 1, 4000) FROM json_each(machine, "
        "'$.gpus')), ''), "
        "complete, (SELECT count(*) FROM results WHERE run_id = runs.id), "
        "iif(json_valid(hosts), (SELECT substr(group_concat(atom, ', '), 1, 4000) FROM json_tree(hosts) "
        "WHERE key = 'host'), ''), imported FROM runs ORDER BY started DESC, rowid DESC",
        {}, [&](const Row& row) {
            entries.push_back({row.text(0), row.text(1), row.text(2), row.text(3), row.text(4), row.text(5),
                               row.integer(6) != 0, static_cast<std::size_t>(row.integer(7)), false, row.text(8),
                               row.integer(9) != 0});
        });
    return entries;
}

std::vector<bench::Run> RunStore::headings(const std::string& cpu) const {
    std::vector<bench::Run> runs;
    database_.query(
        "SELECT id, complete, plan FROM runs WHERE iif(json_valid(machine), json_extract(machine, '$.cpu') = ?, 0) "
        "ORDER BY started DESC, rowid DESC",
        {cpu}, [&](const Row& row) {
            try {
                runs.push_back(
                    {.id = row.text(0), .complete = row.integer(1) != 0, .plan = bench::parse_plan(row.text(2))});
            } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a damaged run blocks no other.
            }
        });
    return runs;
}

std::vector<BestRate> RunStore::best_rates(const std::string& cpu) const {
    std::vector<BestRate> rates;
    for (const bench::Run& run : headings(cpu)) {
        if (experiment_of(run.plan, WorkloadKind::quad).id != "quad") continue;
        database_.query(
            "SELECT record FROM results WHERE run_id = ? AND iif(json_valid(record), status = 'measured' AND quad IS "
            "NOT NULL AND json_extract(record, '$.host') IS NULL, 0)",
            {run.id}, [&](const Row& row) {
                const std::optional<bench::Result> result = try_result(row.text(0));
                if (result && !result->unfinished) keep_best(rates, *result, run.id);
            });
    }
    return rates;
}

std::optional<bench::Run> RunStore::find(const std::string& id) const {
    std::optional<bench::Run> run;
    database_.query("SELECT substr(started, 1, 40), complete, plan, machine, hosts FROM runs WHERE id = ?", {id},
                    [&](const Row& row) {
                        try {
                            run = {id, row.text(0), row.integer(1) != 0, bench::parse_plan(row.text(2)),
                                   bench::parse_machine(row.text(3))};
                            run->hosts = bench::read_hosts(parse_json(row.text(4)));
                        } catch (const Error& error) {
                            throw DamagedRun(fmt::format("the stored run '{}' is damaged, and can only be deleted: {}",
                                                         id, error.what()));
                        }
                    });
    return run;
}

bench::Run RunStore::load(const std::string& id) const {
    bench::Run run;
    bench::ResultList list;
    std::size_t damaged = 0;
    database_.snapshot([&] {
        run = require_found(find(id), id);
        // The limit only spares the time of naming millions of rows as too many.
        database_.query("SELECT position, record FROM results WHERE run_id = ? ORDER BY position LIMIT 70000", {id},
                        [&](const Row& row) {
                            try {
                                list.add(bench::parse_result(row.text(1)));
                            } catch (const Error& error) {
                                if (damaged++ == 0)
                                    run.damage = fmt::format("result {} of run '{}' is damaged, and is left out: {}",
                                                             row.integer(0) + 1, id, error.what());
                            }
                        });
    });
    if (damaged > 1) run.damage += ". So are " + format_count(damaged - 1, "later result");
    run.results = std::move(list.results);
    return run;
}

void RunStore::add_run(const bench::Run& run) {
    require_intact(database_);
    insert_run(run);
}

void RunStore::insert_run(const bench::Run& run) {
    database_.query(
        "INSERT INTO runs (id, started, complete, plan, machine, hosts) VALUES (?, ?, 0, ?, ?, ?)",
        {run.id, run.started, to_json_text(run.plan), to_json_text(run.machine), to_text(to_json(run.hosts))});
}

// The run may have been renamed meanwhile, so the rest of its plan stays.
void RunStore::update_computers(const bench::Run& run) {
    database_.query("UPDATE runs SET hosts = ?, plan = json_set(plan, '$.methods', json(?)) WHERE id = ?",
                    {to_text(to_json(run.hosts)), to_text(run.plan.methods), run.id});
}

void RunStore::put_result(const std::string& run_id, std::size_t position, const bench::Result& result) {
    database_.query("REPLACE INTO results (run_id, position, record) VALUES (?, ?, ?)",
                    {run_id, static_cast<std::int64_t>(position), to_json_text(result)});
}

void RunStore::mark_complete(const std::string& run_id) {
    database_.query("UPDATE runs SET complete = 1 WHERE id = ?", {run_id});
}

void RunStore::save(const bench::Run& run, const std::set<std::size_t>& changed) {
    Transaction transaction(database_);
    if (database_.query("SELECT 1 FROM runs WHERE id = ?", {run.id})) {
        if (!run.hosts.empty()) update_computers(run);
        for (const std::size_t position : changed) put_result(run.id, position, run.results.at(position));
        // A resumed run closes the gaps that a crash has left among its positions.
        database_.query("DELETE FROM results WHERE run_id = ? AND position >= ?", {run.id, std::ssize(run.results)});
    } else {
        add_run(run);
        for (std::size_t i = 0; i < run.results.size(); ++i) put_result(run.id, i, run.results[i]);
    }
    if (run.complete) mark_complete(run.id);
    transaction.commit();
}

void RunStore::annotate(const std::string& id, const std::optional<std::string>& name,
                        const std::optional<std::string>& note) {
    require_changeable(id);
    bench::require_short(name.value_or(""), note.value_or(""));
    if (name && trim(*name).empty()) throw UsageError("a run's name cannot be empty");
    require_intact(database_);
    Transaction transaction(database_);
    bench::Plan plan = require_found(find(id), id).plan;
    plan.name = name.value_or(plan.name);
    plan.note = note.value_or(plan.note);
    database_.query("UPDATE runs SET plan = ? WHERE id = ?", {to_json_text(plan), id});
    transaction.commit();
}

void RunStore::remove(std::span<const std::string> ids) {
    require_intact(database_);
    Transaction transaction(database_);
    for (const std::string& id : ids) {
        require_changeable(id);
        if (!database_.query("SELECT 1 FROM runs WHERE id = ?", {id})) refuse_unknown(id);
    }
    for (const std::string& id : ids) database_.query("DELETE FROM runs WHERE id = ?", {id});
    transaction.commit();
}

Transaction RunStore::begin_import() {
    require_intact(database_);
    return Transaction(database_);
}

// A damaged result is replaced.
void RunStore::merge_result(const bench::Run& run, std::size_t position, bool may_be_new) {
    const bench::Result& result = run.results[position];
    std::optional<bench::Result> stored;
    const bool is_there = database_.query("SELECT record FROM results WHERE run_id = ? AND position = ?",
                                          {run.id, static_cast<std::int64_t>(position)},
                                          [&](const Row& row) { stored = try_result(row.text(0)); });
    if (!is_there && !may_be_new) refuse_conflict("fewer results");
    if (stored && continues(*stored, result)) return;
    if (stored && !continues(result, *stored)) refuse_conflict(fmt::format("another result {}", position + 1));
    put_result(run.id, position, result);
}

bool RunStore::import_run(const bench::Run& run) {
    if (bench::find_recorded(run.id) != nullptr) return false;
    const std::optional<bench::Run> stored = find(run.id);
    if (!stored) insert_run(run);
    if (stored && origin_of(*stored) != origin_of(run)) refuse_conflict("another time, plan or machine");
    for (std::size_t i = 0; i < run.results.size(); ++i) merge_result(run, i, !stored || !stored->complete);
    if (stored && stored->hosts.size() < run.hosts.size()) update_computers(run);
    if (!run.complete) return !stored;
    if (database_.query("SELECT 1 FROM results WHERE run_id = ? AND position >= ?", {run.id, std::ssize(run.results)}))
        refuse_conflict("more results");
    mark_complete(run.id);
    return !stored;
}

void RunStore::mark_imported(const std::string& id) {
    database_.query("UPDATE runs SET imported = 1 WHERE id = ?", {id});
}

void RunStore::import_runs(std::span<const bench::Run> runs) {
    Transaction transaction = begin_import();
    for (const bench::Run& run : runs) import_run(run);
    transaction.commit();
}

std::vector<RunEntry> list_runs(const std::filesystem::path& path) {
    return is_missing(path) ? std::vector<RunEntry>() : RunStore(path).list();
}

std::vector<RunEntry> list_recorded_runs() {
    std::vector<RunEntry> entries;
    for (const bench::Run& run : bench::recorded_runs()) {
        entries.push_back({run.id, run.started, run.plan.name, run.plan.note, run.machine.cpu,
                           fmt::to_string(fmt::join(run.machine.gpus, "; ")), true, run.results.size(), true});
    }
    return entries;
}

std::string RunStore::full_id(const std::string& start) const {
    std::vector<std::string> ids;
    database_.query("SELECT id FROM runs WHERE substr(id, 1, length(?1)) = ?1 ORDER BY id LIMIT 4", {start},
                    [&](const Row& row) { ids.push_back(row.text(0)); });
    return choose_id(start, ids);
}

std::string RunLoader::full_id(const std::string& start) {
    if (!store_ && !is_missing(path_) && bench::find_recorded(start) == nullptr) store_.emplace(path_);
    return store_ ? store_->full_id(start) : choose_id(start, {});
}

bench::Run RunLoader::load(const std::string& start) {
    const std::string id = full_id(start);
    if (const bench::Run* const recorded = bench::find_recorded(id)) return *recorded;
    if (!store_) throw std::logic_error("an id was found without a database");
    return store_->load(id);
}

std::vector<bench::Run> load_runs(const std::filesystem::path& path, std::span<const std::string> ids,
                                  const std::stop_token& stop) {
    RunLoader loader(path);
    std::vector<bench::Run> runs;
    for (const std::string& id : ids) {
        throw_if_stopped(stop);
        runs.push_back(loader.load(id));
    }
    return runs;
}

std::optional<bench::Run> latest_run_of(const bench::Plan& plan, const std::filesystem::path& path,
                                        bool must_be_complete) {
    if (is_missing(path)) return std::nullopt;
    const RunStore store(path);
    for (const bench::Run& run : store.headings(cpu_device().name)) {
        if (have_same_cases(run.plan, plan) && (run.complete || !must_be_complete)) return store.load(run.id);
    }
    return std::nullopt;
}

std::vector<solve::ToyAttack> toy_attacks(const std::filesystem::path& path) {
    return is_missing(path) ? std::vector<solve::ToyAttack>() : RunStore(path).toy_attacks();
}

std::vector<BestRate> best_rates(const std::filesystem::path& path) {
    return is_missing(path) ? std::vector<BestRate>() : RunStore(path).best_rates(cpu_device().name);
}

}  // namespace quadlab::store
