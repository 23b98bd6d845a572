// The run database, which the window and the CLI share.
#pragma once

#include <set>

#include "engine/report/frontier.hpp"
#include "engine/solve/attack.hpp"
#include "engine/solve/reduced_toys.hpp"
#include "engine/store/sqlite.hpp"

namespace quadlab::store {

std::filesystem::path default_database();

/// False too if the system cannot tell, so that opening it gives the cause.
bool is_missing(const std::filesystem::path& path);

/// Throws an Error for a recorded run.
void require_changeable(std::string_view id);

/// Whether writing to `output` would touch the database or its journal, which need not exist yet.
bool is_part_of_database(const std::filesystem::path& output, const std::filesystem::path& database);

struct RunEntry {
    std::string id;
    std::string started;
    std::string name;
    std::string note;
    std::string cpu;
    /// The GPUs' names and details, on one line.
    std::string gpus;
    bool complete = false;
    std::size_t results = 0;
    bool recorded = false;
    /// The names of its servers, on one line.
    std::string hosts;
    /// It came from a file.
    bool imported = false;

    friend bool operator==(const RunEntry&, const RunEntry&) = default;
};

using bench::BestRate;

/// The tables whose rows are an id and a record in JSON.
enum class Records : std::uint8_t { attacks, solutions };

/// A stored run whose plan or machine cannot be read. The other runs are not affected.
class DamagedRun : public Error {
public:
    using Error::Error;
};

/// One connection, for one thread at a time.
class RunStore {
public:
    /// Creates or upgrades the database, as schema.hpp says.
    explicit RunStore(const std::filesystem::path& path, Patience patience = usual_patience);

    /// Newest first.
    std::vector<RunEntry> list() const;
    /// The one stored or recorded run whose id starts so. Throws an Error if there is none, or several.
    std::string full_id(const std::string& start) const;
    /// Leaves out a damaged result, and names it in Run::damage. Throws DamagedRun.
    bench::Run load(const std::string& id) const;
    /// The id, the plan and `complete` of the runs on a computer with this CPU, newest first.
    std::vector<bench::Run> headings(const std::string& cpu) const;
    /// The best rates of the runs on a computer with this CPU. Whole files, other ciphers and unfinished cases are left
    /// out.
    std::vector<BestRate> best_rates(const std::string& cpu) const;

    /// engine/store/attacks.cpp defines the next six. Adding waits with `long_patience`.
    ///
    /// The attacks on toys with term reduction, oldest first.
    std::vector<solve::ToyAttack> toy_attacks() const;
    void add_toy_attack(const solve::ToyAttack& attack);

    void add_attack(const solve::Break& attack);
    void add_record(Records table, const std::string& record);
    /// The newest 10,000, newest first.
    void visit_records(Records table, const std::function<void(const Row&)>& visit) const;
    void remove_record(Records table, std::int64_t id);

    /// Stores the run as partial, without results. It reads the whole file first, and adds nothing to a damaged one.
    void add_run(const bench::Run& run);
    /// Replaces an earlier state of the same result.
    void put_result(const std::string& run_id, std::size_t position, const bench::Result& result);
    /// Brings a run that is being measured up to date, in one transaction. If it is stored already, only the results at
    /// those positions are written.
    void save(const bench::Run& run, const std::set<std::size_t>& changed);

    /// What is not given stays as it is.
    void annotate(const std::string& id, const std::optional<std::string>& name,
                  const std::optional<std::string>& note);
    /// Removes all of the runs or none.
    void remove(std::span<const std::string> ids);

    /// Starts the transaction that import_run() needs.
    Transaction begin_import();
    /// Returns whether the run is new. A run that is there already keeps its name and note, and gains what it lacked.
    /// Throws an Error if the stored run with that id is another run.
    bool import_run(const bench::Run& run);
    void mark_imported(const std::string& id);
    /// Imports all of the runs or none.
    void import_runs(std::span<const bench::Run> runs);

private:
    void mark_complete(const std::string& run_id);
    void insert_run(const bench::Run& run);
    void update_computers(const bench::Run& run);
    /// The run without its results. Empty if there is no such run.
    std::optional<bench::Run> find(const std::string& id) const;
    void merge_result(const bench::Run& run, std::size_t position, bool may_be_new);

    Database database_;
};

/// Newest first. A database that does not exist has no runs, and is not created.
std::vector<RunEntry> list_runs(const std::filesystem::path& path);

std::vector<RunEntry> list_recorded_runs();

/// Loads recorded runs, and those of a database that need not exist.
class RunLoader {
public:
    explicit RunLoader(std::filesystem::path path) : path_(std::move(path)) {}

    /// Both take any unique start of an id.
    std::string full_id(const std::string& start);
    bench::Run load(const std::string& start);

private:
    std::filesystem::path path_;
    std::optional<RunStore> store_;
};

std::vector<bench::Run> load_runs(const std::filesystem::path& path, std::span<const std::string> ids,
                                  const std::stop_token& stop = {});

/// These three read a database that need not exist. The run and the rates are this computer's.
std::optional<bench::Run> latest_run_of(const bench::Plan& plan, const std::filesystem::path& path,
                                        bool must_be_complete);
std::vector<solve::ToyAttack> toy_attacks(const std::filesystem::path& path);
std::vector<BestRate> best_rates(const std::filesystem::path& path);

}  // namespace quadlab::store
