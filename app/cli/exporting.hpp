// The options that choose a file of results, its format and its unit.
#pragma once

#include "app/cli/command.hpp"
#include "engine/report/export.hpp"

namespace quadlab::cli {

Option format_option(std::string_view fallback);
Option unit_option();
/// Appends --unit, --baseline, --published, --details and --columns.
std::vector<Option> with_view_options(std::vector<Option> options);

bench::View chosen_view(const Call& call);
/// From --format.
std::optional<bench::Format> named_format(const Call& call);
/// From the extension of --output.
std::optional<bench::Format> implied_format(const Call& call);

/// --output, which must not be the run database.
std::unique_ptr<platform::OutputFile> open_export(const Call& call, const std::stop_token& stop_writing);
void finish_export(platform::OutputFile& file, std::string_view text);

}  // namespace quadlab::cli
