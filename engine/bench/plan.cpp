#include "engine/bench/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/text/parse.hpp"

namespace quadlab::bench {

void require_short(std::string_view name, std::string_view note) {
    if (name.size() > max_name_bytes) throw UsageError(fmt::format("a name has at most {} bytes", max_name_bytes));
    if (note.size() > max_note_bytes) throw UsageError(fmt::format("a note has at most {} bytes", max_note_bytes));
}

bool has_workload(const Plan& plan, WorkloadKind workload) {
    return std::ranges::any_of(plan.methods, [&](const std::string& id) {
        const Method* const method = find_method(id);
        return method != nullptr && method->workload() == workload;
    });
}

std::vector<std::string> measured_schemes(const Plan& plan) {
    if (!has_workload(plan, WorkloadKind::scheme)) return {};
    return plan.schemes.empty() ? names_of(schemes::main_schemes(), &schemes::Scheme::id) : plan.schemes;
}

bool affects(const Setting& setting, const Plan& plan) {
    return setting.affects == nullptr || std::ranges::any_of(plan.methods, [&](const std::string& id) {
               const Method* const method = find_method(id);
               return method != nullptr && setting.affects(*method);
           });
}

std::string describe_family(const Plan& plan) {
    if (!plan.points.empty()) return "QUAD(q,n,r)";
    const auto symbol = [&](const char* axis, const char* letter, const std::string& value) {
        return plan.sweeps(axis) ? letter : value;
    };
    const Parameters& quad = plan.quad;
    std::string text = plan.sweeps("n") ? fmt::format("QUAD over GF({})", to_string(quad.field))
                                        : fmt::format("QUAD({},{},{})", symbol("field", "q", to_string(quad.field)),
                                                      quad.n, symbol("r", "r", std::to_string(quad.r)));
    if (quad.reduce != 0 && !plan.sweeps("reduce")) text += fmt::format(" reduced by {}", quad.reduce);
    if (plan.table.empty() && affects(require_setting("word-bits"), plan) && !plan.sweeps("word-bits"))
        text += fmt::format(", {}-bit words", static_cast<int>(plan.word_size));
    return text;
}

}  // namespace quadlab::bench
