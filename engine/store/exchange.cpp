#include "engine/store/exchange.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "engine/store/json_file.hpp"

namespace quadlab::store {
namespace {

constexpr std::size_t max_import_mebibytes = 512;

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
                                    "share_of_ceiling",
                                    "noise",
                                    "flags",
                                    "scheme",
                                    "operation",
                                    "operations_per_second",
                                    "warning"};

/// Text that a spreadsheet would take for a formula gets an apostrophe in front.
std::string csv_text(std::string_view text) {
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
    for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

std::string csv_cell(const Json& value) {
    if (value.is_null()) return "";
    if (value.is_string()) return csv_text(value.get<std::string>());
    if (!value.is_array()) return to_text(value);
    std::vector<std::string> items;
    for (const Json& item : value) items.push_back(item.is_string() ? item.get<std::string>() : to_text(item));
    return csv_text(fmt::to_string(fmt::join(items, " ")));
}

std::string runs_as_csv(std::span<const bench::Run> runs) {
    std::string text = fmt::format("run,started,complete,name,cpu,{},note\r\n", fmt::join(result_columns, ","));
    for (const bench::Run& run : runs) {
        const Json json = to_json(run);
        const Json& plan = json.at("plan");
        for (const Json& result : json.at("results")) {
            text += fmt::format("{},{},{},{},{}", csv_text(run.id), csv_text(run.started), run.complete,
                                csv_cell(plan.at("name")), csv_text(run.machine.cpu));
            for (const char* const column : result_columns) text += "," + csv_cell(result.at(column));
            text += "," + csv_cell(plan.at("note")) + "\r\n";
        }
    }
    return text;
}

Json comparison_as_json(const bench::Comparison& comparison) {
    Json a = to_json(comparison.a);
    Json b = to_json(comparison.b);
    Json json{{"schema", 1}, {"a", a}, {"b", b}};
    for (const char* const run : {"a", "b"}) json[run].erase("results");
    for (const char* const list : {"matched", "only_a", "only_b"}) json[list] = Json::array();
    for (const bench::Match& match : comparison.matches) {
        json["matched"].push_back({{"method", comparison.a.results[match.in_a].method},
                                   {"ratio", match.ratio},
                                   {"ratio_low", match.uncertainty ? Json(match.ratio / *match.uncertainty) : Json()},
                                   {"ratio_high", match.uncertainty ? Json(match.ratio * *match.uncertainty) : Json()},
                                   {"verdict", match.verdict()},
                                   {"a", a["results"][match.in_a]},
                                   {"b", b["results"][match.in_b]}});
    }
    for (const std::size_t i : comparison.only_a) json["only_a"].push_back(a["results"][i]);
    for (const std::size_t i : comparison.only_b) json["only_b"].push_back(b["results"][i]);
    return json;
}

/// A line for each match, and then for each unmatched case.
std::string comparison_as_csv(const Json& json) {
    constexpr std::array shared{"method", "quad", "reduce", "word_bits", "scheme"};
    constexpr std::array own{"sweep_value", "threads", "streams", "status", "bits_per_second"};
    constexpr std::array joint{"ratio", "ratio_low", "ratio_high", "verdict"};
    std::string text = fmt::format("{},a_{},b_{},{}\r\n", fmt::join(shared, ","), fmt::join(own, ",a_"),
                                   fmt::join(own, ",b_"), fmt::join(joint, ","));
    const auto add_line = [&](const Json& a, const Json& b, const Json& match) {
        std::vector<std::string> cells;
        const auto add = [&](const Json& object, const auto& keys) {
            for (const char* const key : keys) cells.push_back(object.is_null() ? "" : csv_cell(object.at(key)));
        };
        add(a.is_null() ? b : a, shared), add(a, own), add(b, own), add(match, joint);
        text += fmt::format("{}\r\n", fmt::join(cells, ","));
    };
    for (const Json& match : json.at("matched")) add_line(match.at("a"), match.at("b"), match);
    for (const Json& result : json.at("only_a")) add_line(result, {}, {});
    for (const Json& result : json.at("only_b")) add_line({}, result, {});
    return text;
}

std::string as_document(const Sheet& sheet, Format format) {
    return format == Format::latex ? to_latex(sheet) : to_markdown(sheet);
}

/// The places where each kind of file keeps its runs.
std::vector<const Json*> find_runs(const Json& json) {
    if (json.contains("methods")) throw Error("it is a plan, which can be run, and holds no runs");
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

std::string export_runs(std::span<const bench::Run> runs, Format format, const RateUnit& unit) {
    if (format == Format::json) return to_text(export_json(runs), 2) + "\n";
    if (format == Format::csv) return runs_as_csv(runs);
    std::string text;
    for (const bench::Run& run : runs) text += (text.empty() ? "" : "\n") + as_document(tabulate(run, unit), format);
    return text;
}

std::string export_comparison(const bench::Comparison& comparison, Format format, const RateUnit& unit) {
    if (format == Format::json) return to_text(comparison_as_json(comparison), 2) + "\n";
    if (format == Format::csv) return comparison_as_csv(comparison_as_json(comparison));
    return as_document(tabulate(comparison, unit), format);
}

std::vector<bench::Run> read_runs(platform::InputFile& file) {
    std::vector<bench::Run> runs;
    std::string place;
    try {
        const Json json = read_json(file, max_import_mebibytes);
        for (const Json* const run : find_runs(json)) {
            place = fmt::format("run {}: ", runs.size() + 1);
            validate(runs.emplace_back(bench::read_run(*run)));
        }
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        throw Error(fmt::format("cannot import {}: {}{}", file.name(), place, error.what()));
    }
    return runs;
}

}  // namespace quadlab::store
