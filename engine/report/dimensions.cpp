#include "engine/report/dimensions.hpp"

#include <fmt/format.h>

#include <numeric>

#include "engine/bench/case_key.hpp"
#include "engine/bench/experiment.hpp"
#include "engine/report/case_words.hpp"
#include "engine/text/parse.hpp"

namespace quadlab::bench {
namespace {

/// What the case had of a setting that its plan does not sweep.
std::optional<std::size_t> used_value(const Result& result, const Setting& setting) {
    const std::optional<Shape> shape = result.quad ? result.quad->shape() : result.shape;
    const auto unless_zero = [](std::size_t value) { return value == 0 ? std::nullopt : std::optional(value); };
    if (setting.id == "field" && shape) return shape->field.order();
    if (setting.id == "n" && shape) return shape->variables;
    if (setting.id == "r" && result.quad) return result.quad->r;
    if (setting.id == "reduce" && result.quad) return result.quad->reduce;
    if (setting.id == "word-bits" && result.word_size) return static_cast<std::size_t>(*result.word_size);
    if (setting.id == "streams") return result.streams;
    if (setting.id == "threads" && result.device == DeviceKind::cpu) return result.threads;
    if (setting.id == "blocks") return unless_zero(result.grid.blocks);
    return setting.id == "block-threads" ? unless_zero(result.grid.threads) : std::nullopt;
}

std::string setting_label(const Setting& setting, std::size_t value) {
    if (setting.id == "field") return "GF(" + setting.format(value) + ")";
    if (setting.id == "word-bits") return fmt::format("{}-bit words", value);
    if (setting.id == "size") return format_exact_size(value);
    if (setting.id == "block-threads") return fmt::format("blocks of {}", value);
    if (setting.id.ends_with('s')) return format_count(value, setting.id.substr(0, setting.id.size() - 1));
    return fmt::format("{} = {}", setting.id == "reduce" ? "c" : setting.id, value);
}

/// Such as "r = n/2".
Coordinate as_share_of_n(const Parameters& quad) {
    const std::size_t common = std::max<std::size_t>(1, std::gcd(quad.n, quad.r));
    const std::string share = (quad.r == common ? "n" : fmt::format("{}n", quad.r / common)) +
                              (quad.n == common ? "" : fmt::format("/{}", quad.n / common));
    return {static_cast<double>(quad.r) / static_cast<double>(std::max<std::size_t>(1, quad.n)), "r = " + share, share};
}

std::string device_label(const Result& result) {
    if (!result.recorded_with.empty()) return "recorded on " + describe_recording(result);
    if (result.device == DeviceKind::cpu) return "CPU";
    const std::string_view api = backend(result.device).title;
    return result.is_cpu_type ? fmt::format("{} on CPU", api) : fmt::format("{} ({})", result.device_name, api);
}

std::string date_label(const Run& run) {
    std::string date = run.started.substr(0, std::string_view("2027-01-01T00:00").size());
    std::ranges::replace(date, 'T', ' ');
    return date + " UTC";
}

}  // namespace

const Setting* setting_of(std::string_view dimension) {
    const auto found = std::ranges::find(all_settings(), dimension, &Setting::id);
    return found != all_settings().end() ? &*found : nullptr;
}

std::string dimension_title(std::string_view dimension) {
    const Setting* const setting = setting_of(dimension);
    return std::string(setting != nullptr ? setting->title : dimension);
}

Coordinates::Coordinates(std::span<const Run* const> runs, std::set<std::string_view> chosen)
    : runs_(runs), chosen_(std::move(chosen)) {
    std::map<std::string, std::size_t> uses;
    std::set<std::size_t> state_sizes;
    for (const Run* run : runs) {
        ++uses[run->plan.name];
        for (const Result& result : run->results) {
            if (result.quad) state_sizes.insert(result.quad->n);
        }
    }
    has_several_n_ = state_sizes.size() > 1;
    for (const Run* run : runs)
        run_names_.push_back(run->plan.name + (uses[run->plan.name] > 1 ? " (" + run->id.substr(0, 6) + ")" : ""));
}

Coordinate Coordinates::named(std::string_view dimension, const std::string& name) {
    if (name.empty()) return {};
    std::map<std::string, std::size_t>& places = places_[dimension];
    return {static_cast<double>(places.try_emplace(name, places.size()).first->second), name, name};
}

// The CPU comes first, so that it has the same colour as in every other plot.
Coordinate Coordinates::of_device(const Result& result) {
    Coordinate device = named("device", device_label(result));
    if (!result.recorded_with.empty())
        device.tick = "recorded GPU";
    else if (result.device == DeviceKind::cpu)
        device.number = -1;
    return device;
}

Coordinate Coordinates::of_setting(const Plan& plan, const Result& result, const Setting& setting) const {
    const bool is_swept = plan.sweeps(setting.id);
    if (!is_swept && !chosen_.contains(setting.id)) {
        if (setting.id == "threads" || setting.id == "streams") return {};
        // The work of a map names its shape, and r usually grows with n.
        if (result.shape) return {};
        if (setting.id == "r" && result.quad && has_several_n_)
            return as_share_of_n(plan.sweeps("n") ? plan.base.quad : *result.quad);
    }
    const std::optional<std::size_t> value =
        is_swept ? asked_value(plan, result, setting) : used_value(result, setting);
    if (!value) return {};
    return {static_cast<double>(*value), setting_label(setting, *value), setting.format(*value)};
}

Coordinate Coordinates::of(std::size_t run, const Result& result, std::string_view dimension) {
    const Run& own = *runs_[run];
    if (const Setting* const setting = setting_of(dimension)) return of_setting(own.plan, result, *setting);
    const auto place = static_cast<double>(run + 1);
    if (dimension == "run") return {place, run_names_[run], run_names_[run]};
    if (dimension == "date") return {place, date_label(own), std::to_string(run + 1)};
    if (dimension == "method") return named(dimension, family_title(result));
    if (dimension == "device") return of_device(result);
    if (dimension == "machine")
        return named(dimension, !result.recorded_with.empty() ? ""
                                : result.host.empty()         ? own.machine.cpu
                                                              : result.host);
    return named(dimension, result.operation.empty() ? "" : experiment_of(own.plan, result.workload).work(result));
}

}  // namespace quadlab::bench
