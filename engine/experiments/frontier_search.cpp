#include "engine/experiments/frontier_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/bench/experiment.hpp"
#include "engine/bench/published.hpp"
#include "engine/methods/cost.hpp"

namespace quadlab::bench {
namespace {

/// How far off the cost model may be.
constexpr double doubt = 3;
constexpr std::array other_levels{64.0, 256.0, 192.0, 96.0, 160.0, 80.0, 224.0, 112.0, 128.0};
/// The likeliest first, so that the others are pruned early.
constexpr std::array fields_by_promise{gf2_4, gf2_8, gf2_16, gf2_32, gf2};

/// A quick upper bound on the bits of every n and r over one field: XL with guessing, and the generic attack.
class Screen {
public:
    Screen(Field field, bool underlying) : field_(field), underlying_(underlying) {}

    double bits(std::size_t n, std::size_t r) {
        std::vector<double>& by_n = by_equations_[underlying_ ? n + r : r];
        if (by_n.size() < n) by_n = xl_bits(underlying_ ? n + r : r, std::min(run_limits(field_).max_n, n + n / 2));
        return underlying_ ? by_n[n - 1] : std::min(by_n[n - 1], static_cast<double>(n * field_.bits) / 2);
    }

private:
    /// One pass of XL's series gives the cost for every number of unknowns.
    std::vector<double> xl_bits(std::size_t count, std::size_t most_n) const {
        const auto equations =
            underlying_ ? std::vector{security::Equations{2, count}} : security::equations_of_all_steps(count);
        std::vector<double> costs;
        for (const auto& size : xl_sizes(field_.order(), most_n, equations)) {
            const double by_guessing = (costs.empty() ? 0 : costs.back()) + static_cast<double>(field_.bits);
            costs.push_back(costs.size() < 2 ? (size ? size->bits : 1e9)
                                             : std::min(by_guessing, size ? size->bits : 1e9));
        }
        return costs;
    }

    Field field_;
    bool underlying_;
    std::map<std::size_t, std::vector<double>> by_equations_;
};

class Search {
public:
    Search(const Level& level, const Execution& execution, std::stop_token stop)
        : level_(level), stop_(std::move(stop)) {
        for (const Field field : fields_by_promise) {
            screens_.try_emplace(field.bits, field, level.of_underlying_problem);
            placements_[field.bits] = choose({WorkloadKind::quad, field, plenty}, execution);
        }
    }

    const Placement& placement(Field field) const { return placements_.at(field.bits); }

    /// The best of each field that has a chance at those bits, with the likeliest first. With `rivals`, the leading
    /// fields also give their next best.
    std::vector<Parameters> candidates(double bits, bool rivals) {
        std::vector<Parameters> found;
        double best = 0;
        for (const Field field : fields_by_promise) {
            std::vector<Parameters> steps = staircase(field, bits, best / doubt);
            std::ranges::stable_sort(steps, std::greater(), [&](const Parameters& each) { return guess(each); });
            if (steps.empty()) continue;
            best = std::max(best, guess(steps.front()));
            found.push_back(steps.front());
            if (!rivals) continue;
            // Whole tiles of polynomials can beat the cost model's favourite, and the papers analyse r >= n alone.
            const auto fills_tiles =
                std::ranges::find_if(steps, [](const Parameters& each) { return (each.n + each.r) % 8 == 0; });
            const auto analysed = std::ranges::find_if(steps, [](const Parameters& each) { return each.r >= each.n; });
            for (const auto rival : {fills_tiles, analysed}) {
                if (rival != steps.end()) found.push_back(*rival);
            }
        }
        std::erase_if(found, [&](Parameters& each) { return guess(each) < best / doubt; });
        std::vector<Parameters> confirmed;
        for (const Parameters& each : found) {
            if (const auto exact = confirm(each, bits)) confirmed.push_back(*exact);
        }
        std::ranges::stable_sort(confirmed, std::greater(), [&](const Parameters& each) { return guess(each); });
        return confirmed;
    }

private:
    /// The rate by the cost model.
    double guess(const Parameters& parameters) const {
        const Placement& chosen = placement(parameters.field);
        const Shape shape = parameters.shape();
        return static_cast<double>(shape.output_bits() * chosen.lanes() * chosen.threads) /
               cost::step_seconds(chosen, shape);
    }

    /// For each n, the largest r that reaches the bits. More output is faster and weaker, so r only grows with n. The
    /// walk ends where even the largest r would be slower than `floor`, or little faster than the best so far.
    std::vector<Parameters> staircase(Field field, double bits, double floor) {
        const auto [max_n, max_r] = run_limits(field);
        Screen& screen = screens_.at(field.bits);
        std::vector<Parameters> steps;
        std::size_t r = 0;
        const auto least_n = static_cast<std::size_t>((level_.of_underlying_problem ? 1 : 2) * bits) / field.bits;
        for (std::size_t n = std::max<std::size_t>(2, least_n); n <= max_n && guess({field, n, max_r}) > floor; ++n) {
            throw_if_stopped(stop_);
            const std::size_t least_r = std::max(r, divide_up(n, 2));
            if (screen.bits(n, least_r) < bits) continue;
            r = least_r;
            for (std::size_t stride = steps.empty() ? max_r / 4 : 4; stride != 0; stride /= 2) {
                while (r + stride <= max_r && screen.bits(n, r + stride) >= bits) r += stride;
            }
            floor = std::max(floor, guess(steps.emplace_back(Parameters{field, n, r})) * 1.25);
            if (const std::size_t whole = (n + r) / 8 * 8; whole >= n + divide_up(n, 2))
                steps.push_back({field, n, whole - n});
        }
        return steps;
    }

    /// The screen leaves out the attacks that are special to GF(2), so n may have to grow.
    std::optional<Parameters> confirm(Parameters parameters, double bits) const {
        for (; is_runnable(parameters); parameters.r = std::max(parameters.r, divide_up(parameters.n, 2))) {
            throw_if_stopped(stop_);
            const double missing = bits - level_.bits_of(security::estimate(parameters));
            if (missing <= 0) return parameters;
            parameters.n += 1 + static_cast<std::size_t>(missing) / parameters.field.bits;
        }
        return std::nullopt;
    }

    Level level_;
    std::stop_token stop_;
    /// By the field's bits.
    std::map<std::size_t, Screen> screens_;
    std::map<std::size_t, Placement> placements_;
};

/// The points that matter most come first.
std::vector<Parameters> rank_points(Search& search, const Level& level) {
    std::vector<Parameters> points = search.candidates(level.bits, true);
    if (points.empty()) throw Error(fmt::format("no parameters that QUAD Lab can run reach {:.0f} bits", level.bits));
    std::vector<Parameters> runners_up;
    for (const double bits : other_levels) {
        const std::vector<Parameters> found = search.candidates(bits, false);
        for (const Parameters& each : found) (&each == found.data() ? points : runners_up).push_back(each);
    }
    std::ranges::copy(papers_parameters(), std::back_inserter(points));
    std::ranges::copy(runners_up, std::back_inserter(points));
    return points;
}

}  // namespace

std::vector<Parameters> papers_parameters() {
    std::vector<Parameters> list;
    for (const PublishedTable& table : published_tables()) {
        for (const PublishedRow& row : table.rows) {
            if (!row.quad) continue;
            const Parameters plain{row.quad->field, row.quad->n, row.quad->r};
            if (std::ranges::count(list, plain) == 0) list.push_back(plain);
        }
    }
    return list;
}

Plan frontier_plan(const Level& level, const Execution& execution, double seconds, const std::stop_token& stop) {
    const Timer timer;
    Search search(level, execution, stop);
    const std::vector<Parameters> wanted = rank_points(search, level);
    const double sampling = std::clamp(seconds / 100, 0.1, 3.0);
    Plan plan{.name = fmt::format("Frontier at {:.0f} bits{}", level.bits,
                                  level.of_underlying_problem ? " of the underlying problem" : ""),
              .device = execution.device,
              .threads = execution.threads,
              .stopping_rule = {.min_seconds = sampling / 1.5, .max_seconds = sampling}};
    for (const Field field : fields_by_promise) {
        const std::string id(search.placement(field).method->id);
        if (std::ranges::count(plan.methods, id) == 0) plan.methods.push_back(id);
    }
    // A case also loads its tables, warms up and measures its ceiling.
    constexpr double overhead_seconds = 0.25;
    double left = 0.9 * (seconds - timer.seconds());
    for (const Parameters& point : wanted) {
        if (std::ranges::count(plan.points, point) != 0) continue;
        Plan alone = plan;
        alone.points = {point};
        const double expected = expected_seconds(alone) + overhead_seconds;
        if (expected > left && !plan.points.empty()) continue;
        left -= expected;
        plan.points.push_back(point);
    }
    return plan;
}

}  // namespace quadlab::bench
