// Runs as files that travel between computers. Both directions hold one run in memory at a time.
#pragma once

#include <filesystem>

#include "engine/platform/reader.hpp"
#include "engine/report/export.hpp"

namespace quadlab::store {

inline constexpr std::size_t max_import_mebibytes = 512;

/// Reads an export, or the JSON of `bench` or `reproduce`, and hands each run to `take` with its time in UTC.
/// Throws an Error that names the file, the run and the key at fault.
void read_runs(platform::Reader& file, const std::function<void(const bench::Run&)>& take);

struct Imported {
    std::vector<std::string> added;
    std::vector<std::string> already_there;
    /// Why each of several files was refused.
    std::vector<std::string> refusals;

    /// Such as "Imported 2 runs. 1 was stored already."
    std::string summary() const;
};

/// Adds all of the file's runs or none. A database is created only for a run that is valid.
Imported import_file(platform::Reader& file, const std::filesystem::path& database);

/// Imports each file by itself, so that a bad one keeps no other out. `open` throws an Error for a path that it
/// refuses.
Imported import_files(std::span<const std::filesystem::path> paths, const std::filesystem::path& database,
                      const std::function<std::unique_ptr<platform::Reader>(const std::filesystem::path&)>& open);

/// Throws DamagedRun if an import would refuse the export of that stored run.
void require_importable(const bench::Run& run);

/// Writes the stored runs with those ids, or with no id every run, oldest first. `notify` gets the name of each run
/// or result that is damaged, and so left out. Returns the number of such runs.
std::size_t export_stored(const std::filesystem::path& database, std::vector<std::string> ids, bench::Format format,
                          const bench::View& view, const bench::Write& write,
                          const std::function<void(const std::string&)>& notify);

}  // namespace quadlab::store
