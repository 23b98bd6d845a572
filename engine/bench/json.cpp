#include "engine/bench/json.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "engine/bench/self_test.hpp"
#include "engine/text/parse.hpp"

namespace quadlab {

std::string to_text(const Json& value, int indent) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json to_json(const Verdict& verdict) {
    return {{"method", verdict.method}, {"status", verdict.status}, {"detail", verdict.detail}};
}

namespace bench {
namespace {

template <class T>
Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json unless_zero(std::size_t count) { return count == 0 ? Json() : Json(count); }

Json or_null(const std::optional<WordSize>& size) { return size ? Json(static_cast<int>(*size)) : Json(); }

/// The library would wrap a negative number, and cut a fraction.
template <class T>
T convert(const Json& value, const char* key) {
    if constexpr (std::is_unsigned_v<T> && !std::is_same_v<T, bool>) {
        const double number = value.is_number() ? value.get<double>() : -1;
        const bool is_whole =
            value.is_number_unsigned() || (number >= 0 && number < 1e15 && number == std::floor(number));
        if (!is_whole || value.get<std::uint64_t>() > std::numeric_limits<T>::max())
            throw Error(fmt::format("'{}' takes whole numbers within its range", key));
    }
    try {
        return value.get<T>();
    } catch (const Json::type_error&) {
        throw Error(fmt::format("'{}' holds the wrong kind of value", key));
    }
}

/// A missing key and a null are alike.
template <class T>
std::optional<T> get(const Json& object, const char* key) {
    const auto found = object.find(key);
    if (found == object.end() || found->is_null()) return std::nullopt;
    return convert<T>(*found, key);
}

template <class T>
T need(const Json& object, const char* key) {
    std::optional<T> value = get<T>(object, key);
    if (!value) throw Error(fmt::format("'{}' is missing", key));
    return std::move(*value);
}

std::string get_text(const Json& object, const char* key) { return get<std::string>(object, key).value_or(""); }

std::optional<Parameters> get_parameters(const Json& object) {
    const auto text = get<std::string>(object, "quad");
    if (!text) return std::nullopt;
    Parameters parameters = parse_parameters(*text);
    parameters.reduce = get<std::size_t>(object, "reduce").value_or(0);
    return parameters;
}

std::optional<WordSize> get_word_size(const Json& object) {
    const auto bits = get<Json>(object, "word_bits");
    return bits ? std::optional(parse_word_size(bits->dump())) : std::nullopt;
}

template <class Enum>
Enum get_enum(const Json& object, const char* key, std::initializer_list<Enum> values) {
    for (const Enum value : values) {
        if (to_string(value) == get_text(object, key)) return value;
    }
    throw Error(std::string("unknown ") + key + " '" + get_text(object, key) + "'");
}

/// A resource that a later release adds reads as no ceiling.
void read_ceiling(const Json& object, Result& result) {
    const auto per_second = get<double>(object, "ceiling_per_second");
    result.ceiling_rate = get<double>(object, "ceiling_bits_per_second").value_or(0);
    for (const Resource resource : all_resources) {
        if (to_string(resource) == get_text(object, "ceiling") && per_second && result.ceiling_rate >= 1)
            result.ceiling = {resource, *per_second};
    }
}

/// Release 0.1 stored Result::path() without its parts.
void split_path(std::string path, Result& result) {
    constexpr std::string_view unskipped = ", no terms skipped";
    result.ignores_reduction = path.ends_with(unskipped);
    if (result.ignores_reduction) path.resize(path.size() - unskipped.size());
    if (path.starts_with("quad-")) {
        for (const std::string_view id : split(path, ','))
            result.methods_used.emplace_back(id.substr(id.rfind(' ') + 1));
    } else if (path.starts_with("CUDA, ") && path.find("blocks of ") != std::string::npos) {
        const std::vector<std::string_view> words = split(path, ' ');
        const auto number = [](std::string_view word) { return static_cast<unsigned>(parse_number(word).value_or(0)); };
        result.grid = {number(words[1]), number(words.back())};
        result.implementation = "CUDA";
    } else {
        result.implementation = std::move(path);
    }
}

std::optional<std::size_t> get_operation_bits(const Json& object) {
    const auto bits = get<std::size_t>(object, "operation_bits");
    if (bits == 0U) throw Error("'operation_bits' is zero");
    return bits;
}

Json flag_ids(const Result& result) {
    Json ids = Json::array();
    for (const Flag flag : result.flags()) ids.push_back(to_string(flag));
    return ids;
}

bool has_flag(const Json& object, Flag flag) {
    return std::ranges::count(get<std::vector<std::string>>(object, "flags").value_or(std::vector<std::string>()),
                              to_string(flag)) != 0;
}

Sweep get_sweep(const Json& object) {
    Sweep sweep{std::string(require_setting(get_text(object, "axis")).id)};
    for (const Json& value : need<std::vector<Json>>(object, "values"))
        sweep.values.push_back(convert<std::size_t>(value, "values"));
    return sweep;
}

template <class Read>
auto parse(std::string_view text, const char* what, const Read& read) {
    try {
        return read(Json::parse(text));
    } catch (const std::exception& error) {
        throw Error(std::string("malformed ") + what + ": " + error.what());
    }
}

Machine read_machine(const Json& object) {
    return {.cpu = get_text(object, "cpu"),
            .cpu_detail = get_text(object, "cpu_detail"),
            .cores = need<std::size_t>(object, "cores"),
            .megahertz = get<double>(object, "megahertz"),
            .gpus = need<std::vector<std::string>>(object, "gpus"),
            .os = get_text(object, "os"),
            .version = get_text(object, "version"),
            .commit = get_text(object, "commit"),
            .compiler = get_text(object, "compiler"),
            .build_type = get_text(object, "build_type"),
            .cuda = get_text(object, "cuda")};
}

Result read_result(const Json& object) {
    using enum Status;
    Result result{
        .method = get_text(object, "method"),
        .workload = get_enum(object, "workload", {WorkloadKind::mul, WorkloadKind::quad, WorkloadKind::scheme}),
        .device = get_enum(object, "device", {DeviceKind::cpu, DeviceKind::cuda}),
        .device_name = get_text(object, "device_name"),
        .quad = get_parameters(object),
        .scheme = get_text(object, "scheme"),
        .operation = get_text(object, "operation"),
        .operation_bits = get_operation_bits(object),
        .sweep_value = get<std::size_t>(object, "sweep_value"),
        .threads = need<std::size_t>(object, "threads"),
        .streams = get<std::size_t>(object, "streams"),
        .word_size = get_word_size(object),
        .constant_time = need<bool>(object, "constant_time"),
        .peer = get<bool>(object, "peer").value_or(false),
        .status = get_enum(object, "status", {measured, skipped, wrong, failed, cancelled}),
        .reason = get_text(object, "reason"),
        .samples = need<std::vector<double>>(object, "samples"),
        .timed_bits = get<double>(object, "timed_bits"),
        .implementation = get_text(object, "implementation"),
        .grid = {get<unsigned>(object, "blocks").value_or(0), get<unsigned>(object, "block_threads").value_or(0)},
        .methods_used = get<std::vector<std::string>>(object, "methods_used").value_or(std::vector<std::string>()),
        .ignores_reduction = get<bool>(object, "ignores_reduction").value_or(false),
        .table_bytes = get<std::size_t>(object, "table_bytes").value_or(0),
        .setup_seconds = get<double>(object, "setup_seconds"),
        .kernel_rate = get<double>(object, "kernel_bits_per_second"),
        .end_to_end_rate = get<double>(object, "end_to_end_bits_per_second"),
        .cycles_per_byte = get<double>(object, "cycles_per_byte"),
        .unfinished = has_flag(object, Flag::unfinished),
        .throttled = has_flag(object, Flag::throttled),
        .debug_build = has_flag(object, Flag::debug_build)};
    read_ceiling(object, result);
    if (!object.contains("implementation")) split_path(get_text(object, "path"), result);
    return result;
}

}  // namespace

Json to_json(const Machine& machine) {
    return {{"cpu", machine.cpu},           {"cpu_detail", machine.cpu_detail},
            {"cores", machine.cores},       {"megahertz", or_null(machine.megahertz)},
            {"gpus", machine.gpus},         {"os", machine.os},
            {"version", machine.version},   {"commit", or_null(machine.commit)},
            {"compiler", machine.compiler}, {"build_type", machine.build_type},
            {"cuda", or_null(machine.cuda)}};
}

Json to_json(const Result& result) {
    const std::optional<Summary> summary = result.summary();
    return {{"method", result.method},
            {"workload", to_string(result.workload)},
            {"device", to_string(result.device)},
            {"device_name", result.device_name},
            {"quad", result.quad ? Json(to_string(*result.quad)) : Json()},
            {"reduce", result.quad ? Json(result.quad->reduce) : Json()},
            {"scheme", or_null(result.scheme)},
            {"warning", or_null(std::string(schemes::warning(result.scheme)))},
            {"operation", or_null(result.operation)},
            {"operation_bits", or_null(result.operation_bits)},
            {"operations_per_second",
             summary && result.operation_bits ? Json(summary->median / result.unit().bits) : Json()},
            {"word_bits", or_null(result.word_size)},
            {"sweep_value", or_null(result.sweep_value)},
            {"threads", result.threads},
            {"streams", or_null(result.streams)},
            {"constant_time", result.constant_time},
            {"peer", result.peer},
            {"status", to_string(result.status)},
            {"reason", or_null(result.reason)},
            {"bits_per_second", summary ? Json(summary->median) : Json()},
            {"spread", summary ? or_null(summary->spread) : Json()},
            {"kernel_bits_per_second", or_null(result.kernel_rate)},
            {"end_to_end_bits_per_second", or_null(result.end_to_end_rate)},
            {"cycles_per_byte", or_null(result.cycles_per_byte)},
            {"path", or_null(result.path())},
            {"table_bytes", result.setup_seconds ? Json(result.table_bytes) : Json()},
            {"setup_seconds", or_null(result.setup_seconds)},
            {"timed_bits", or_null(result.timed_bits)},
            {"ceiling", result.ceiling ? Json(to_string(result.ceiling->resource)) : Json()},
            {"ceiling_per_second", result.ceiling ? Json(result.ceiling->per_second) : Json()},
            {"ceiling_bits_per_second", result.ceiling ? Json(result.ceiling_rate) : Json()},
            {"share_of_ceiling", or_null(result.share_of_ceiling())},
            {"noise", summary ? or_null(summary->noise) : Json()},
            {"flags", flag_ids(result)},
            {"samples", result.samples},
            {"implementation", or_null(result.implementation)},
            {"blocks", unless_zero(result.grid.blocks)},
            {"block_threads", unless_zero(result.grid.threads)},
            {"methods_used", result.methods_used},
            {"ignores_reduction", result.ignores_reduction}};
}

Json to_json(const Plan& plan) {
    const StoppingRule& rule = plan.stopping_rule;
    Json json{{"name", plan.name},       {"note", or_null(plan.note)},
              {"methods", plan.methods}, {"quad", to_string(plan.quad)},
              {"schemes", plan.schemes}, {"device", to_string(plan.device)}};
    if (!plan.experiment.empty()) json["experiment"] = plan.experiment;
    for (const Setting& setting : all_settings()) {
        if (setting.place != Setting::Place::own) continue;
        json[setting.key()] = setting.least == 0 ? Json(setting.get(plan)) : unless_zero(setting.get(plan));
    }
    json.update({{"sweep", plan.sweep ? Json{{"axis", plan.sweep->axis}, {"values", plan.sweep->values}} : Json()},
                 {"table", or_null(plan.table)},
                 {"full_size", plan.full_size},
                 {"seed", plan.seed},
                 {"min_samples", rule.min_samples},
                 {"min_seconds", rule.min_seconds},
                 {"max_seconds", rule.max_seconds},
                 {"max_noise", rule.max_noise}});
    return json;
}

std::string to_json_text(const Plan& plan) { return to_text(to_json(plan)); }
std::string to_json_text(const Machine& machine) { return to_text(to_json(machine)); }
std::string to_json_text(const Result& result) { return to_text(to_json(result)); }

Plan read_plan(const Json& object) {
    Plan plan{.name = get_text(object, "name"),
              .note = get_text(object, "note"),
              .methods = need<std::vector<std::string>>(object, "methods")};
    plan.quad = get_parameters(object).value_or(plan.quad);
    for (const Setting& setting : all_settings()) {
        const auto value = get<std::size_t>(object, setting.key().c_str());
        if (!value || setting.place != Setting::Place::own) continue;
        setting.set(plan, *value);
        if (setting.get(plan) != *value) setting.require_in_range(*value);
    }
    if (const auto device = get<std::string>(object, "device")) plan.device = parse_device_choice(*device);
    if (const auto sweep = get<Json>(object, "sweep")) plan.sweep = get_sweep(*sweep);
    const auto read = [&]<class T>(const char* key, T& value) { value = get<T>(object, key).value_or(value); };
    read("experiment", plan.experiment);
    read("schemes", plan.schemes);
    read("table", plan.table);
    read("full_size", plan.full_size);
    read("seed", plan.seed);
    read("min_samples", plan.stopping_rule.min_samples);
    read("min_seconds", plan.stopping_rule.min_seconds);
    read("max_seconds", plan.stopping_rule.max_seconds);
    read("max_noise", plan.stopping_rule.max_noise);
    return plan;
}

Run read_run(const Json& object) {
    Run run{.id = need<std::string>(object, "id"),
            .started = need<std::string>(object, "started"),
            .complete = need<bool>(object, "complete"),
            .plan = read_plan(need<Json>(object, "plan")),
            .machine = read_machine(need<Json>(object, "machine"))};
    for (const Json& result : need<std::vector<Json>>(object, "results")) run.results.push_back(read_result(result));
    return run;
}

Plan parse_plan(std::string_view json) { return parse(json, "plan", read_plan); }
Machine parse_machine(std::string_view json) { return parse(json, "machine", read_machine); }
Result parse_result(std::string_view json) { return parse(json, "result", read_result); }

Json to_json(std::span<const Ceiling> ceilings) {
    Json list = Json::array();
    for (const Ceiling& ceiling : ceilings) {
        list.push_back({{"ceiling", to_string(ceiling.resource)},
                        {"per_second", ceiling.per_second},
                        {"unit", unit(ceiling.resource)},
                        {"path", ceiling.implementation}});
    }
    return list;
}

}  // namespace bench
}  // namespace quadlab
