#include "engine/bench/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/bench/published.hpp"
#include "engine/files/chunk_cipher.hpp"
#include "engine/files/crypt.hpp"
#include "engine/text/parse.hpp"
#include "engine/text/units.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::bench {
namespace {

Parameters with_state_size(const Parameters& quad, std::size_t n) {
    require_runnable(quad);
    require_runnable({quad.field, n, 1});
    const std::size_t r = divide_up(n * quad.r, quad.n);
    if (const std::size_t limit = run_limits(quad.field).max_r; r > limit)
        throw UsageError(fmt::format("r grows with n, and would pass its limit of {} at n = {}", limit, n));
    return {quad.field, n, r, quad.reduce};
}

Plan at_sweep_value(Plan plan, Axis axis, std::size_t value) {
    if (value == 0 && axis != Axis::reduce) throw UsageError("a sweep's values must be at least 1");
    const auto narrow = static_cast<unsigned>(std::min<std::size_t>(value, std::numeric_limits<unsigned>::max()));
    switch (axis) {
        case Axis::n: plan.quad = with_state_size(plan.quad, value); break;
        case Axis::r: plan.quad.r = value; break;
        case Axis::field: plan.quad.field = parse_field(to_string(axis, value), quad_fields); break;
        case Axis::reduce: plan.quad.reduce = value; break;
        case Axis::word_bits: plan.word_size = parse_word_size(std::to_string(value)); break;
        case Axis::streams: plan.streams = value; break;
        case Axis::threads: plan.threads = value; break;
        case Axis::size: break;
        case Axis::blocks: plan.grid.blocks = narrow; break;
        case Axis::block_threads: plan.grid.threads = narrow; break;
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
        if (axis && !traits(*axis).for_products)
            throw UsageError("multiplications can be swept over threads, blocks and block-threads only");
        if (plan.grid.blocks > max_blocks || plan.grid.threads > max_block_threads) {
            throw UsageError(fmt::format("a grid has at most {} blocks of {} threads", max_blocks, max_block_threads));
        }
        job.placement.device.grid = plan.grid;
        return job;
    }
    job.placement.device.word_size = plan.word_size;
    if (method.workload() == WorkloadKind::scheme) {
        if (plan.sweep && !plan.sweeps(Axis::threads)) throw UsageError("schemes can be swept over threads only");
        return job;
    }
    if (axis && !traits(*axis).for_quad) throw UsageError("only multiplications can be swept over a GPU's grid");
    require_runnable(plan.quad);
    if (plan.streams > max_streams)
        throw UsageError(fmt::format("the number of streams must be from 1 to {}", max_streams));
    if (!method.has<CipherFactory>()) job.quad = plan.quad;
    // A one-stream method is measured on one stream, unless the question is how it scales.
    const bool fills_threads = method.lanes > 1 || plan.sweeps(Axis::threads);
    job.streams = plan.streams != 0 ? plan.streams : fills_threads ? job.placement.ample_streams() : 1;
    // Another cipher gains nothing from more than a stream for each thread.
    if (method.has<CipherFactory>()) job.streams = job.busy_threads();
    return job;
}

std::vector<const schemes::Scheme*> named_schemes(const Plan& plan) {
    std::vector<const schemes::Scheme*> list;
    for (const std::string& id : plan.schemes) {
        list.push_back(&schemes::require_scheme(id));
        if (std::ranges::count(list, list.back()) > 1)
            throw UsageError(fmt::format("the scheme {} is named twice", id));
    }
    if (!list.empty()) return list;
    for (const schemes::Scheme& scheme : schemes::main_schemes()) list.push_back(&scheme);
    return list;
}

/// A scheme's method has a case for each scheme that it serves, or else one that will be skipped.
void add_cases(const Plan& plan, std::optional<std::size_t> sweep_value, std::vector<Case>& cases) {
    const std::vector<const schemes::Scheme*> named = named_schemes(plan);
    for (const std::string& id : plan.methods) {
        Case job = make_case(plan, id, sweep_value);
        const Method& method = *job.placement.method;
        const std::size_t before = cases.size();
        for (const schemes::Scheme* scheme : named) {
            if (method.workload() == WorkloadKind::scheme && !method.peer) job.scheme = scheme;
            if (serves(method, *scheme)) cases.push_back(job);
        }
        if (cases.size() == before) cases.push_back(job);
    }
}

/// The automatic choice, then each method.
void add_file_cases(const Plan& plan, std::size_t bytes, std::vector<Case>& cases) {
    if (bytes > max_file_bytes) throw UsageError("a measured file has at most " + format_size(max_file_bytes));
    if (plan.streams != 0) throw UsageError("a file's size sets its streams, so they cannot be chosen");
    if (plan.quad.reduce != 0) throw UsageError("files cannot use term reduction");
    files::require_writable({plan.quad, true});
    const std::size_t first = cases.size();
    cases.push_back({.placement = place(automatic, {}, plan.threads), .sweep_value = bytes});
    for (const std::string& id : plan.methods) cases.push_back(make_case(plan, id, bytes));
    for (Case& job : std::span(cases).subspan(first)) {
        job.quad = plan.quad;
        job.streams = divide_up(bytes, files::chunk_size);
        job.file_bytes = bytes;
        job.allowed_devices = plan.device;
    }
    if (plan.device.kind == DeviceKind::cuda)
        cases[first].placement.device = {find_device(DeviceKind::cuda, plan.device)};
}

std::vector<Case> list_table_cases(Plan plan) {
    const PublishedTable& table = require_table(plan.table);
    if (plan.sweep) throw UsageError("a paper's table cannot be swept");
    std::vector<Case> cases;
    for (const PublishedRow& row : table.rows) {
        if (std::ranges::count(plan.methods, row.method) == 0) continue;
        plan.quad = row.quad.value_or(plan.quad);
        plan.word_size = row.word_size.value_or(plan.word_size);
        plan.grid = row.grid;
        cases.push_back(make_case(plan, row.method, std::nullopt));
        cases.back().scheme = schemes::find_scheme(row.scheme);
        cases.back().bits = plan.full_size ? table.bits : 0;
    }
    if (cases.empty()) throw UsageError("none of the chosen methods is in the paper's table");
    return cases;
}

double expected_seconds(const Case& job, const StoppingRule& rule) {
    constexpr double own_steps = 4;
    const Method& method = *job.placement.method;
    const double sampling = (rule.min_seconds + rule.max_seconds) / 2;
    if (job.file_bytes != 0) {
        const double file = expected_file_seconds(job);
        return file > max_file_seconds ? 0 : 2 * file + std::max(sampling, file);
    }
    if (!job.quad) return std::max(sampling, cost::product_seconds(method, job.bits));

    const Shape shape = job.quad->shape();
    const double step = cost::keystream_seconds(job.placement, shape, {job.streams, 1.0 / 8});
    const double steps = job.bits / static_cast<double>(job.streams * shape.output_bits());
    return cost::check_seconds(method, shape) +
           (step > max_step_seconds ? 0 : own_steps * step + std::max(sampling, steps * step));
}

}  // namespace

void require_short(std::string_view name, std::string_view note) {
    if (name.size() > max_name_bytes) throw UsageError(fmt::format("a name has at most {} bytes", max_name_bytes));
    if (note.size() > max_note_bytes) throw UsageError(fmt::format("a note has at most {} bytes", max_note_bytes));
}

bool has_workload(const Plan& plan, WorkloadKind workload) {
    const std::vector<std::string> ids = method_ids(workload);
    return std::ranges::find_first_of(plan.methods, ids) != plan.methods.end();
}

std::vector<std::string> measured_schemes(const Plan& plan) {
    if (!has_workload(plan, WorkloadKind::scheme)) return {};
    std::vector<std::string> ids = plan.schemes;
    for (const schemes::Scheme& scheme : schemes::main_schemes()) {
        if (plan.schemes.empty()) ids.emplace_back(scheme.id);
    }
    return ids;
}

bool uses_word_size(const Plan& plan) {
    return std::ranges::any_of(plan.methods, [](const std::string& id) {
        const Method* const method = find_method(id);
        return method != nullptr && method->has_word_size;
    });
}

std::string describe_family(const Plan& plan) {
    const auto symbol = [&](Axis axis, const char* letter, const std::string& value) {
        return plan.sweeps(axis) ? letter : value;
    };
    const Parameters& quad = plan.quad;
    std::string text = plan.sweeps(Axis::n)
                           ? fmt::format("QUAD over GF({})", to_string(quad.field))
                           : fmt::format("QUAD({},{},{})", symbol(Axis::field, "q", to_string(quad.field)), quad.n,
                                         symbol(Axis::r, "r", std::to_string(quad.r)));
    if (quad.reduce != 0 && !plan.sweeps(Axis::reduce)) text += fmt::format(" reduced by {}", quad.reduce);
    if (plan.table.empty() && uses_word_size(plan) && !plan.sweeps(Axis::word_bits))
        text += fmt::format(", {}-bit words", static_cast<int>(plan.word_size));
    return text;
}

std::string default_name(const Plan& plan) {
    std::string name = describe_family(plan);
    if (plan.sweeps(Axis::size)) name = "Encrypting with " + name;
    if (has_workload(plan, WorkloadKind::mul)) {
        name = has_workload(plan, WorkloadKind::quad) ? "Products and " + name : "Products over GF(2^32)";
    }
    if (has_workload(plan, WorkloadKind::scheme)) {
        const bool is_alone = !has_workload(plan, WorkloadKind::mul) && !has_workload(plan, WorkloadKind::quad);
        const schemes::Scheme* const only = plan.schemes.size() == 1 ? schemes::find_scheme(plan.schemes[0]) : nullptr;
        name = (is_alone ? "" : name + ", and ") + std::string(only != nullptr ? only->title
                                                               : is_alone      ? "Public-key schemes"
                                                                               : "schemes");
    }
    return plan.sweep ? fmt::format("{} against {}", name, traits(plan.sweep->axis).title) : name;
}

std::vector<Case> list_cases(const Plan& plan) {
    if (plan.methods.empty()) throw UsageError("choose at least one method");
    if (plan.methods.size() > all_methods().size()) throw UsageError("the plan names more methods than there are");
    require_short(plan.name, plan.note);
    plan.stopping_rule.require_bounded();
    if (!plan.table.empty()) return list_table_cases(plan);
    std::vector<Case> cases;
    if (!plan.sweep) {
        add_cases(plan, std::nullopt, cases);
        return cases;
    }
    if (plan.sweep->values.empty() || plan.sweep->values.size() > max_sweep_values) {
        throw UsageError(fmt::format("a sweep has from 1 to {} values", max_sweep_values));
    }
    for (const std::size_t value : plan.sweep->values) {
        const Plan point = at_sweep_value(plan, plan.sweep->axis, value);
        if (plan.sweeps(Axis::size)) {
            add_file_cases(point, value, cases);
        } else {
            add_cases(point, value, cases);
        }
    }
    return cases;
}

std::string obstacle(const Case& job) {
    const Method& method = *job.placement.method;
    if (job.file_bytes != 0 && (!method.constant_time || method.peer)) return "only constant-time QUAD encrypts files";
    if (job.quad && !supports(method, job.quad->field)) {
        return fmt::format("it does not work over GF({})", to_string(job.quad->field));
    }
    if (job.scheme != nullptr && !serves(method, *job.scheme)) return "it serves none of the chosen schemes";
    return why_unavailable(method, job.placement.device);
}

double expected_file_seconds(const Case& job) {
    const Shape shape = job.quad.value_or(Parameters{}).shape();
    const Placement placement = job.placement.method != &automatic
                                    ? job.placement
                                    : choose({WorkloadKind::quad, shape.field, job.streams},
                                             {.device = job.allowed_devices, .threads = job.placement.threads});
    const Outlook outlook{job.streams, static_cast<double>(std::min(job.file_bytes, files::chunk_size))};
    return cost::load_seconds(*placement.method, shape) + cost::keystream_seconds(placement, shape, outlook);
}

double expected_seconds(const Plan& plan) {
    double seconds = 0;
    for (const Case& job : list_cases(plan)) {
        if (obstacle(job).empty()) seconds += expected_seconds(job, plan.stopping_rule);
    }
    return seconds;
}

}  // namespace quadlab::bench
