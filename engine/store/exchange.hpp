// Runs as files that travel between computers.
#pragma once

#include "engine/bench/json.hpp"
#include "engine/bench/sheets.hpp"
#include "engine/platform/input_file.hpp"

namespace quadlab::store {

enum class Format : std::uint8_t { json, csv, markdown, latex };

struct FormatNames {
    Format format;
    std::string_view id;
    std::string_view extension;
};

inline constexpr std::array<FormatNames, 4> all_formats{{{Format::json, "json", ".json"},
                                                         {Format::csv, "csv", ".csv"},
                                                         {Format::markdown, "markdown", ".md"},
                                                         {Format::latex, "latex", ".tex"}}};

/// {"schema": 1, "runs": [...]}, with each run as `bench` prints it.
Json export_json(std::span<const bench::Run> runs);

/// CSV has a line for each result, with the values of the JSON. Only the tables for documents follow the unit.
std::string export_runs(std::span<const bench::Run> runs, Format format, const RateUnit& unit = {});
std::string export_comparison(const bench::Comparison& comparison, Format format, const RateUnit& unit = {});

/// Reads an export, or the JSON of `bench` or `reproduce`. Throws an Error that names the file and the run at fault.
std::vector<bench::Run> read_runs(platform::InputFile& file);

}  // namespace quadlab::store
