#include "engine/bench/survey.hpp"

#include "engine/bench/published.hpp"

namespace quadlab::bench {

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
            return (method.evaluator != nullptr && !supports(method, quad.field)) ||
                   (method.cipher != nullptr && quad != Parameters{}) || (plan.sweep && method.lanes == 1);
        });
        plan.name = default_name(plan);
        plans.push_back(std::move(plan));
    };
    add(WorkloadKind::quad, {gf2_32, 64, 64});
    add(WorkloadKind::mul, {});
    add(WorkloadKind::quad, {gf2_32, 64, 64}, Sweep{Axis::n, {32, 48, 96, 128}});
    add(WorkloadKind::quad, {gf2_32, 64, 64}, Sweep{Axis::streams, {1, 256, 2048, 8192}});
    for (const Parameters quad : {Parameters{gf2, 160, 160}, {gf2_4, 40, 40}, {gf2_8, 20, 20}, {gf2_16, 48, 48}})
        add(WorkloadKind::quad, quad);
    if (device.kind == DeviceKind::cuda) {
        for (const char* const table : {"tanaka-quad", "tanaka-grid"})
            plans.push_back(reproduction_plan(require_table(table), true, device));
    }
    return plans;
}

}  // namespace quadlab::bench
