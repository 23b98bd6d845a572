#include "engine/report/reduction.hpp"

#include <fmt/format.h>

#include <set>

#include "engine/report/case_words.hpp"
#include "engine/report/rows.hpp"

namespace quadlab::bench {

Plan reduction_plan(Plan ready_made, const Parameters& quad) {
    std::set<std::size_t> values{0, quad.reduce};
    for (std::size_t c = quad.n < 16 ? 1 : 2; c <= quad.n / 2; c *= 2) values.insert(c);
    ready_made.base.quad = {quad.field, quad.n, quad.r};
    ready_made.variation = Axes{Sweep{"reduce", {values.begin(), values.end()}}};
    return ready_made;
}

bool skips_terms(const Result& result) {
    const Method* const method = find_method(result.method);
    return method != nullptr && method->skips_dropped_terms;
}

bool can_skip_terms(const Plan& plan) {
    return std::ranges::any_of(plan.methods, [&](const std::string& id) {
        return require_method(id).skips_dropped_terms && supports(require_method(id), plan.base.quad.field);
    });
}

std::string reduction_verdict(const Plan& plan, const Run& run, std::span<const security::Estimate> estimates) {
    constexpr double safe_bits = 128;
    if (!can_skip_terms(plan))
        return fmt::format(
            "Term reduction does not pay over GF({}): only the papers' pipeline over GF(2^32) skips terms.",
            to_string(plan.base.quad.field));
    const auto bits_at = [&](const Row& row) {
        const auto found = std::ranges::find(estimates, row.result->quad, &security::Estimate::parameters);
        return found != estimates.end() ? found->low_end() : 0;
    };
    const View view{.over_first_value = true};
    std::vector<Row> rows = rows_of(run, view);
    std::erase_if(rows, [](const Row& row) { return !row.summary || !row.result->recorded_with.empty(); });
    const auto rate = [](const Row& row) { return row.summary.value_or(Summary()).median; };
    std::optional<Row> rival;
    for (const Row& row : rows) {
        if (!skips_terms(*row.result) && row.result->quad.value_or(Parameters()).reduce == 0 &&
            (!rival || rate(row) > rate(*rival)))
            rival = row;
    }
    std::erase_if(rows, [](const Row& row) { return !row.speed_up_interval || !skips_terms(*row.result); });
    if (rows.empty()) return "Whether term reduction pays on this computer has not been measured yet.";
    if (!run.complete) return "The measurement was stopped early, so there is no verdict. Measure it again.";
    const auto interval = [](const Row& row) { return row.speed_up_interval.value_or(Interval()); };
    if (std::ranges::all_of(rows, [&](const Row& row) { return interval(row).high < 1; }))
        return "Term reduction does not pay here: every c was slower.";
    std::erase_if(rows, [&](const Row& row) { return interval(row).low <= 1; });
    if (rows.empty()) return "Term reduction does not pay here: no c was surely faster.";
    if (const Row fastest = std::ranges::max(rows, {}, rate); rival && rate(fastest) <= rate(*rival)) {
        return fmt::format(
            "Term reduction does not pay here: c = {} makes {} {} times as fast ({}), but {} is faster still without "
            "it.",
            fastest.result->quad.value_or(Parameters()).reduce, method_title(*fastest.result),
            format_number(fastest.speed_up.value_or(1)), describe(interval(fastest)), method_title(*rival->result));
    }
    if (rival) std::erase_if(rows, [&](const Row& row) { return rate(row) <= rate(*rival); });
    const Row& best = *std::ranges::max_element(
        rows, {}, [&](const Row& row) { return std::pair(bits_at(row) >= safe_bits, row.speed_up); });
    return fmt::format(
        "Term reduction pays {}: c = {} makes {} {} times as fast ({}), and may leave as few as {:.0f} bits.",
        bits_at(best) >= safe_bits ? "here" : "here only below 128 bits",
        best.result->quad.value_or(Parameters()).reduce, method_title(*best.result),
        format_number(best.speed_up.value_or(1)), describe(interval(best)), std::floor(bits_at(best)));
}

}  // namespace quadlab::bench
