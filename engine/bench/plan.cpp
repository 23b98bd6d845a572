#include "engine/bench/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/text/parse.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::bench {
namespace {

constexpr std::array axis_names{"n", "streams", "threads"};

Plan at_sweep_value(Plan plan, Axis axis, std::size_t value) {
    if (value == 0) throw UsageError("a sweep's values must be at least 1");
    if (axis == Axis::streams) plan.streams = value;
    if (axis == Axis::threads) plan.threads = value;
    if (axis == Axis::n) {
        require_runnable(plan.quad);
        require_runnable({plan.quad.field, value, 1});
        plan.quad = {plan.quad.field, value, divide_up(value * plan.quad.r, plan.quad.n)};
        if (const std::size_t limit = run_limits(plan.quad.field).max_r; plan.quad.r > limit) {
            throw UsageError(fmt::format("r grows with n, and would pass its limit of {} at n = {}", limit, value));
        }
    }
    return plan;
}

Case make_case(const Plan& plan, const std::string& id, std::optional<std::size_t> sweep_value) {
    const Method* const known = find_method(id);
    if (known == nullptr) throw UsageError(fmt::format("there is no method '{}'", id));
    const Method& method = require_method(id, known->workload(), plan.device);
    Case job{.placement = place(method, plan.device, plan.threads), .sweep_value = sweep_value};
    const std::optional<Axis> axis = plan.sweep ? std::optional(plan.sweep->axis) : std::nullopt;
    if (method.workload() == WorkloadKind::mul) {
        if (axis && axis != Axis::threads) throw UsageError("multiplications can be swept over threads only");
        if (plan.grid.blocks > max_blocks || plan.grid.threads > max_block_threads) {
            throw UsageError(fmt::format("a grid has at most {} blocks of {} threads", max_blocks, max_block_threads));
        }
        job.placement.device.grid = plan.grid;
        return job;
    }
    require_runnable(plan.quad);
    if (plan.streams > max_streams)
        throw UsageError(fmt::format("the number of streams must be from 1 to {}", max_streams));
    job.quad = plan.quad;
    // A one-stream method is measured on one stream, unless the question is how it scales.
    const bool fills_threads = method.lanes > 1 || axis == Axis::threads;
    job.streams = plan.streams != 0 ? plan.streams : fills_threads ? method.lanes * job.placement.threads : 1;
    return job;
}

}  // namespace

std::string to_string(Axis axis) { return axis_names.at(static_cast<std::size_t>(axis)); }

Axis parse_axis(std::string_view text) {
    const auto* const found = std::ranges::find(axis_names, text);
    if (found == axis_names.end())
        throw UsageError(fmt::format("'{}' cannot be swept: use n, streams or threads", text));
    return static_cast<Axis>(found - axis_names.begin());
}

std::vector<std::size_t> parse_sweep_values(std::string_view text) {
    std::vector<std::size_t> values;
    for (const std::string_view piece : split(text, ',')) {
        const auto value = parse_number(piece);
        if (!value) throw UsageError("a sweep's values are whole numbers with commas between them, such as 16, 32, 64");
        values.push_back(*value);
    }
    return values;
}

bool has_workload(const Plan& plan, WorkloadKind workload) {
    const std::vector<std::string> ids = method_ids(workload);
    return std::ranges::find_first_of(plan.methods, ids) != plan.methods.end();
}

std::string default_name(const Plan& plan) {
    std::string name = fmt::format("QUAD({})", to_string(plan.quad));
    if (plan.sweep && plan.sweep->axis == Axis::n) name = fmt::format("QUAD over GF({})", to_string(plan.quad.field));
    if (has_workload(plan, WorkloadKind::mul)) {
        name = has_workload(plan, WorkloadKind::quad) ? "Products and " + name : "Products over GF(2^32)";
    }
    return plan.sweep ? name + " against " + to_string(plan.sweep->axis) : name;
}

std::vector<Case> list_cases(const Plan& plan) {
    if (plan.methods.empty()) throw UsageError("choose at least one method");
    std::vector<Case> cases;
    if (!plan.sweep) {
        for (const std::string& id : plan.methods) cases.push_back(make_case(plan, id, std::nullopt));
        return cases;
    }
    if (plan.sweep->values.empty() || plan.sweep->values.size() > max_sweep_values) {
        throw UsageError(fmt::format("a sweep has from 1 to {} values", max_sweep_values));
    }
    for (const std::size_t value : plan.sweep->values) {
        const Plan point = at_sweep_value(plan, plan.sweep->axis, value);
        for (const std::string& id : plan.methods) cases.push_back(make_case(point, id, value));
    }
    return cases;
}

std::string obstacle(const Case& job) {
    const Method& method = *job.placement.method;
    if (job.quad && !supports(method, job.quad->field)) {
        return fmt::format("it does not work over GF({})", to_string(job.quad->field));
    }
    return obstacle(method, job.placement.device);
}

double expected_seconds(const Plan& plan) {
    constexpr double reference_seconds_per_coefficient = 25e-9;
    // The check takes up to six steps of the reference, and a case takes at least three of its own.
    constexpr double check_steps = 6;
    constexpr double own_steps = 3;
    double seconds = 0;
    for (const Case& job : list_cases(plan)) {
        if (!obstacle(job).empty()) continue;
        seconds += (plan.stopping_rule.min_seconds + plan.stopping_rule.max_seconds) / 2;
        if (!job.quad) continue;
        const Shape shape = job.quad->shape();
        const double reference_step = reference_seconds_per_coefficient *
                                      static_cast<double>(shape.terms() * shape.polynomials) *
                                      static_cast<double>(shape.field.bits + 3) / 35;
        const double step = reference_step * job.placement.relative_time(job.streams);
        seconds += reference_step * (job.placement.method->lanes > 1 ? check_steps : 2) +
                   (step > max_step_seconds ? 0 : own_steps * step);
    }
    return seconds;
}

std::vector<std::string> method_ids(WorkloadKind workload, const DeviceChoice& device) {
    std::vector<std::string> ids;
    for (const Method* method : all_methods()) {
        if (method->workload() == workload && device.allows(method->device)) ids.emplace_back(method->id);
    }
    return ids;
}

}  // namespace quadlab::bench
