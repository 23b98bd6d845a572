#include "engine/bench/json.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "engine/bench/self_test.hpp"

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

/// A resource that a later release adds reads as no limit.
std::optional<Limit> get_limit(const Json& object) {
    const auto per_second = get<double>(object, "ceiling_per_second");
    const auto rate = get<double>(object, "ceiling_bits_per_second");
    for (const Resource resource : all_resources) {
        if (to_string(resource) == get_text(object, "ceiling") && per_second && rate && *rate >= 1)
            return Limit{resource, *per_second, *rate};
    }
    return std::nullopt;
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
    Sweep sweep{parse_axis(get_text(object, "axis"))};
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
            {"path", or_null(result.path)},
            {"table_bytes", result.setup_seconds ? Json(result.table_bytes) : Json()},
            {"setup_seconds", or_null(result.setup_seconds)},
            {"timed_bits", or_null(result.timed_bits)},
            {"ceiling", result.limit ? Json(to_string(result.limit->resource)) : Json()},
            {"ceiling_per_second", result.limit ? Json(result.limit->per_second) : Json()},
            {"ceiling_bits_per_second", result.limit ? Json(result.limit->rate) : Json()},
            {"share_of_ceiling", or_null(result.share_of_limit())},
            {"noise", summary ? or_null(summary->noise) : Json()},
            {"flags", flag_ids(result)},
            {"samples", result.samples}};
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
    return {.method = get_text(object, "method"),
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
            .path = get_text(object, "path"),
            .table_bytes = get<std::size_t>(object, "table_bytes").value_or(0),
            .setup_seconds = get<double>(object, "setup_seconds"),
            .kernel_rate = get<double>(object, "kernel_bits_per_second"),
            .end_to_end_rate = get<double>(object, "end_to_end_bits_per_second"),
            .cycles_per_byte = get<double>(object, "cycles_per_byte"),
            .limit = get_limit(object),
            .unfinished = has_flag(object, Flag::unfinished),
            .throttled = has_flag(object, Flag::throttled),
            .debug_build = has_flag(object, Flag::debug_build)};
}

}  // namespace

Json to_json(const Plan& plan) {
    const StoppingRule& rule = plan.stopping_rule;
    return {
        {"name", plan.name},
        {"note", or_null(plan.note)},
        {"methods", plan.methods},
        {"quad", to_string(plan.quad)},
        {"reduce", plan.quad.reduce},
        {"schemes", plan.schemes},
        {"word_bits", static_cast<int>(plan.word_size)},
        {"device", to_string(plan.device)},
        {"threads", unless_zero(plan.threads)},
        {"streams", unless_zero(plan.streams)},
        {"blocks", unless_zero(plan.grid.blocks)},
        {"block_threads", unless_zero(plan.grid.threads)},
        {"sweep", plan.sweep ? Json{{"axis", to_string(plan.sweep->axis)}, {"values", plan.sweep->values}} : Json()},
        {"table", or_null(plan.table)},
        {"full_size", plan.full_size},
        {"seed", plan.seed},
        {"min_samples", rule.min_samples},
        {"min_seconds", rule.min_seconds},
        {"max_seconds", rule.max_seconds},
        {"max_noise", rule.max_noise}};
}

std::string to_json_text(const Plan& plan) { return to_text(to_json(plan)); }
std::string to_json_text(const Machine& machine) { return to_text(to_json(machine)); }
std::string to_json_text(const Result& result) { return to_text(to_json(result)); }

Plan read_plan(const Json& object) {
    Plan plan{.name = get_text(object, "name"),
              .note = get_text(object, "note"),
              .methods = need<std::vector<std::string>>(object, "methods")};
    plan.quad = get_parameters(object).value_or(plan.quad);
    plan.word_size = get_word_size(object).value_or(plan.word_size);
    if (const auto device = get<std::string>(object, "device")) plan.device = parse_device_choice(*device);
    if (const auto sweep = get<Json>(object, "sweep")) plan.sweep = get_sweep(*sweep);
    const auto read = [&]<class T>(const char* key, T& value) { value = get<T>(object, key).value_or(value); };
    read("reduce", plan.quad.reduce);
    read("schemes", plan.schemes);
    read("threads", plan.threads);
    read("streams", plan.streams);
    read("blocks", plan.grid.blocks);
    read("block_threads", plan.grid.threads);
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

Json to_json(const Run& run) {
    Json results = Json::array();
    for (const Result& result : run.results) results.push_back(to_json(result));
    return {{"schema", 1},
            {"id", run.id},
            {"started", run.started},
            {"complete", run.complete},
            {"plan", to_json(run.plan)},
            {"machine", to_json(run.machine)},
            {"results", results}};
}

}  // namespace bench
}  // namespace quadlab
