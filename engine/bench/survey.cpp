#include "engine/bench/survey.hpp"

#include "engine/bench/published.hpp"
#include "engine/files/header.hpp"

namespace quadlab::bench {

namespace {

/// Sweeps take the many-stream methods, and against n the tuned one-stream methods too.
bool is_swept(const Method& method, Axis axis) {
    constexpr double tuned_speed = 200;
    return method.lanes > 1 ||
           (axis == Axis::n && method.multiplication == nullptr && method.relative_speed >= tuned_speed);
}

}  // namespace

Plan file_plan(const Parameters& quad, const DeviceChoice& device) {
    Plan plan{.quad = quad, .device = device, .sweep = parse_sweep(Axis::size, "1K,16K,256K,1M,2M,4M,8M,16M")};
    for (const Backend* each : all_backends()) {
        const DeviceKind kind = each->kind;
        if (!device.allows(kind) || !find_device(kind, device).unavailable.empty()) continue;
        for (const std::size_t streams : {std::size_t{1}, std::size_t{32}, plenty}) {
            // Beside a CPU, a GPU is of use only with many streams.
            if (kind == DeviceKind::cuda && streams != plenty) continue;
            const std::string id(
                choose({WorkloadKind::quad, quad.field, streams}, {.device = {kind, device.index}, .threads = 1})
                    .method->id);
            if (std::ranges::count(plan.methods, id) == 0) plan.methods.push_back(id);
        }
    }
    plan.name = default_name(plan);
    return plan;
}

std::vector<Plan> survey_plans(const DeviceChoice& device) {
    std::vector<Plan> plans;
    const auto add = [&](WorkloadKind workload, const Parameters& quad, std::optional<Sweep> sweep = {}) {
        Plan plan{.methods = method_ids(workload, device),
                  .quad = quad,
                  .device = device,
                  .sweep = std::move(sweep),
                  .stopping_rule = {.min_seconds = 0.25, .max_seconds = 0.6}};
        std::erase_if(plan.methods, [&](const std::string& id) {
            const Method& method = *find_method(id);
            return (method.has<EvaluatorFactory>() && !supports(method, quad.field)) ||
                   (method.has<CipherFactory>() && quad != Parameters{}) ||
                   (plan.sweep && !is_swept(method, plan.sweep->axis));
        });
        plan.name = default_name(plan);
        plans.push_back(std::move(plan));
    };
    add(WorkloadKind::quad, {gf2_32, 64, 64});
    add(WorkloadKind::mul, {});
    add(WorkloadKind::scheme, {});
    add(WorkloadKind::quad, {gf2_32, 64, 64}, Sweep{Axis::n, {32, 48, 96, 128}});
    add(WorkloadKind::quad, {gf2_32, 64, 64}, Sweep{Axis::streams, {1, 256, 2048, 8192}});
    for (const Parameters quad :
         {Parameters{gf2, 160, 160}, {gf2_4, 40, 40}, {gf2_4, 100, 100}, {gf2_8, 20, 20}, {gf2_16, 48, 48}})
        add(WorkloadKind::quad, quad);
    add(WorkloadKind::quad, files::suites.front().parameters,
        Sweep{Axis::size, {1 << 20, device.kind == DeviceKind::cuda ? 128U << 20 : 8U << 20}});
    if (device.kind == DeviceKind::cuda) {
        for (const char* const table : {"tanaka-quad", "tanaka-grid"})
            plans.push_back(reproduction_plan(require_table(table), true, device));
    }
    return plans;
}

}  // namespace quadlab::bench
