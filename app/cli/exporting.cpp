#include "app/cli/exporting.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/cli/console.hpp"
#include "engine/store/run_store.hpp"

namespace quadlab::cli {

Option format_option(std::string_view fallback) {
    return {"--format", "FORMAT", fmt::format("json, csv, markdown or latex (default: {})", fallback), false,
            names_of(store::all_formats, &store::FormatNames::id)};
}

Option unit_option() {
    return {"--unit", "UNIT", "For tables: bit/s (default) or B/s with a prefix, or Mbit/s, Gbit/s, MB/s or GB/s",
            false, names_of(rate_units, &RateUnit::name)};
}

RateUnit chosen_unit(const Call& call) { return parse_rate_unit(call.text("--unit", RateUnit().name)); }

std::optional<store::Format> named_format(const Call& call) {
    if (!call.has("--format")) return std::nullopt;
    for (const store::FormatNames& names : store::all_formats) {
        if (names.id == call.text("--format")) return names.format;
    }
    throw UsageError(fmt::format("--format is json, csv, markdown or latex, not '{}'", call.text("--format")));
}

std::optional<store::Format> implied_format(const Call& call) {
    for (const store::FormatNames& names : store::all_formats) {
        if (call.text("--output").ends_with(names.extension)) return names.format;
    }
    return std::nullopt;
}

std::unique_ptr<platform::OutputFile> open_export(const Call& call, const std::stop_token& stop_writing) {
    const std::string output = call.text("--output", platform::standard_stream);
    if (store::is_part_of_database(output, call.database()))
        throw UsageError("the output is the run database itself: choose another name");
    return call.output(stop_writing);
}

void finish_export(platform::OutputFile& file, std::string_view text) {
    file.write(bytes_of(text));
    file.commit();
}

void print_sheet(const Sheet& sheet) {
    Table table{{}};
    for (const Sheet::Column& column : sheet.columns) {
        std::string& heading = table.front().emplace_back(column.heading);
        std::ranges::transform(heading, heading.begin(), [](char c) { return static_cast<char>(std::toupper(c)); });
    }
    table.insert(table.end(), sheet.rows.begin(), sheet.rows.end());
    print_table(table);
    print("\n");
    for (const std::string& remark : sheet.remarks) print_wrapped(remark);
}

}  // namespace quadlab::cli
