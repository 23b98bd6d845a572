#include "engine/store/exchange.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "engine/text/unicode.hpp"

namespace quadlab::store {
namespace {

constexpr std::size_t max_import_mebibytes = 128;

/// Released columns keep their places. These follow the run's own.
constexpr std::array result_columns{"method",
                                    "workload",
                                    "device",
                                    "device_name",
                                    "quad",
                                    "reduce",
                                    "word_bits",
                                    "sweep_value",
                                    "threads",
                                    "streams",
                                    "constant_time",
                                    "peer",
                                    "status",
                                    "reason",
                                    "bits_per_second",
                                    "spread",
                                    "kernel_bits_per_second",
                                    "end_to_end_bits_per_second",
                                    "cycles_per_byte",
                                    "path",
                                    "table_bytes",
                                    "setup_seconds",
                                    "timed_bits",
                                    "samples",
                                    "ceiling",
                                    "ceiling_per_second",
                                    "ceiling_bits_per_second",
                                    "share_of_ceiling"};

std::string csv_text(std::string_view text) {
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
    for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

std::string csv_cell(const Json& value) {
    if (value.is_null()) return "";
    if (value.is_string()) return csv_text(value.get<std::string>());
    if (!value.is_array()) return to_text(value);
    std::vector<std::string> numbers;
    for (const Json& number : value) numbers.push_back(to_text(number));
    return csv_text(fmt::to_string(fmt::join(numbers, " ")));
}

Json read_json(platform::InputFile& file) {
    constexpr std::size_t block = 1 << 20;
    std::vector<std::uint8_t> bytes;
    while (!file.at_end()) {
        const std::size_t size = bytes.size();
        if (std::max<std::uint64_t>(size + 1, file.size().value_or(0)) > max_import_mebibytes * block) {
            throw Error(fmt::format("it is larger than {} MiB", max_import_mebibytes));
        }
        bytes.resize(size + block);
        bytes.resize(size + file.read(std::span(bytes).subspan(size)));
    }
    const std::optional<SecretBytes> text = decode_text(bytes);
    if (!text) throw Error("it is not text");
    // Copying a value recurses, so its depth must be bounded.
    const auto limit_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        return depth < 32 ? true : throw Error("it is nested too deeply");
    };
    try {
        return Json::parse(text_of(*text), limit_depth);
    } catch (const Json::parse_error& error) {
        throw Error(fmt::format("it is not JSON, or was cut short (at byte {}); only JSON exports can be imported",
                                error.byte));
    }
}

/// The places where each kind of file keeps its runs.
std::vector<const Json*> find_runs(const Json& json) {
    if (!json.is_object() || !json.contains("schema")) throw Error("it is not a file of QUAD Lab runs");
    if (json.at("schema") != 1) throw Error("its schema is unknown: it may be from a newer QUAD Lab");
    if (!json.contains("runs") && !json.contains("tables")) return {&json};
    std::vector<const Json*> runs;
    if (json.contains("runs")) {
        for (const Json& run : json.at("runs")) runs.push_back(&run);
    } else {
        for (const Json& table : json.at("tables")) runs.push_back(&table.at("run"));
    }
    return runs;
}

/// Refuses values that no measurement gives, and that the plots could not draw.
void validate(const bench::Run& run) {
    if (run.id.empty()) throw Error("its id is empty");
    if (run.plan.sweep && run.plan.sweep->values.empty()) throw Error("its sweep has no values");
    const auto is_rate = [](double rate) { return rate >= 1e-6 && rate <= 1e18; };
    for (const bench::Result& result : run.results) {
        if (!std::ranges::all_of(result.samples, is_rate))
            throw Error(fmt::format("a sample of {} is not a rate", result.method));
    }
}

}  // namespace

Json export_json(std::span<const bench::Run> runs) {
    Json list = Json::array();
    for (const bench::Run& run : runs) list.push_back(to_json(run));
    return {{"schema", 1}, {"runs", list}};
}

std::string export_csv(std::span<const bench::Run> runs) {
    std::string text = fmt::format("run,started,complete,name,cpu,{}\r\n", fmt::join(result_columns, ","));
    for (const bench::Run& run : runs) {
        const Json results = to_json(run).at("results");
        for (const Json& result : results) {
            text += fmt::format("{},{},{},{},{}", csv_text(run.id), csv_text(run.started), run.complete,
                                csv_text(run.plan.name), csv_text(run.machine.cpu));
            for (const char* const column : result_columns) text += "," + csv_cell(result.at(column));
            text += "\r\n";
        }
    }
    return text;
}

std::vector<bench::Run> read_runs(platform::InputFile& file) {
    std::vector<bench::Run> runs;
    std::string place;
    try {
        const Json json = read_json(file);
        for (const Json* const run : find_runs(json)) {
            place = fmt::format("run {}: ", runs.size() + 1);
            validate(runs.emplace_back(bench::parse_run(to_text(*run))));
        }
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        throw Error(fmt::format("cannot import {}: {}{}", file.name(), place, error.what()));
    }
    return runs;
}

}  // namespace quadlab::store
