#include "engine/solve/strategy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/methods/placement.hpp"
#include "engine/platform/host.hpp"
#include "engine/solve/macaulay.hpp"
#include "engine/text/units.hpp"
#include "kernels/cpu/gray_code.hpp"

namespace quadlab::solve {
namespace {

using security::Equations;

double real(std::size_t count) { return static_cast<double>(count); }

struct Cost {
    double seconds, bytes;
};

// The constants of these forecasts are fitted to runs on a core of 2024.

/// There are some T^2 row operations, each with a set-up and T / 6 entries.
Cost dense_cost(systems::FiniteField field, double columns) {
    if (field.order() == 2) return {columns * columns * (1e-9 + 2e-13 * columns), columns * columns / 16};
    const Lanes& lanes = Lanes::of(field);
    const double cells = columns / real(lanes.count());
    return {columns * columns * (6e-9 * real(lanes.planes()) + lanes.seconds_per_cell() * (4 + cells)),
            2 * columns * cells * real(lanes.cell_bytes())};
}

/// The matrix meets 3T / w blocks of w vectors. Finding the recurrence is as if each row had w more terms.
Cost wiedemann_cost(systems::FiniteField field, std::size_t unknowns, std::span<const Equations> equations,
                    const security::XlSize& size) {
    const Lanes& lanes = Lanes::of(field);
    const double columns = std::exp2(size.column_bits);
    const double w = real(lanes.count());
    double terms = 0;
    double table_bytes = 0;
    for (const RowShare& share : share_rows(field.order(), unknowns, equations, size.degree)) {
        const double per_multiplier = std::max(1.0, share.rows / share.multipliers);
        terms += share.rows * (share.terms + 20) * (1 + 2 / per_multiplier);
        table_bytes += 4 * share.multipliers * share.terms;
    }
    const double blocks = 3 * columns / w + 20;
    return {blocks * ((terms + 1.5 * w * columns) * lanes.seconds_per_cell() + 1e-8 * w * w * real(lanes.planes())),
            table_bytes + columns * (20 * real(lanes.cell_bytes()) + 2 * real(lanes.factor_bytes()) + 60)};
}

/// Each pair of inner variables costs an equation, and the fewer are left, the more points pass by chance.
void add_gray_code(std::vector<Strategy>& list, std::size_t variables, std::size_t equations) {
    constexpr std::size_t walked = 20;
    const cpu::GrayLoops& loops = cpu::gray_loops(cpu_device().features);
    const std::size_t constrained = std::min(variables, equations);
    const auto plan = [&](std::size_t inner) {
        const double left = std::min(32.0, real(equations) - real(inner * (inner - 1) / 2));
        const double each = 1e-9 * loops.nanoseconds * real(count_terms(inner) + 8) / real(loops.lanes) +
                            1e-6 * std::exp2(real(inner) - left);
        const double guesses = std::exp2(real(constrained - inner));
        const double columns = real(1 + inner);
        return Strategy{Algorithm::gray,
                        variables - inner,
                        variables - std::min(variables, inner + walked),
                        {1},
                        columns,
                        guesses,
                        std::log2(3 * columns * columns * columns * guesses),
                        1e-3 + guesses * each,
                        4e6 + real(count_terms(variables) * equations) / 2};
    };
    Strategy best = plan(0);
    for (std::size_t inner = 1; inner <= std::min(constrained, cpu::max_inner_variables); ++inner) {
        if (inner * (inner + 1) / 2 <= equations && plan(inner).seconds < best.seconds) best = plan(inner);
    }
    list.push_back(best);
}

}  // namespace

std::string to_string(Algorithm algorithm) {
    return std::array{"dense", "wiedemann", "gray"}.at(static_cast<std::size_t>(algorithm));
}

std::string title(Algorithm algorithm) {
    return std::array{"XL with dense elimination", "XL with Wiedemann's method", "exhaustive search by Gray code"}.at(
        static_cast<std::size_t>(algorithm));
}

std::optional<Algorithm> parse_algorithm(std::string_view id) {
    for (const Algorithm algorithm : all_algorithms) {
        if (id == to_string(algorithm)) return algorithm;
    }
    if (id == "auto") return std::nullopt;
    throw UsageError(fmt::format("'{}' is not an algorithm: use auto, dense, wiedemann or gray", id));
}

void require_suitable(std::optional<Algorithm> algorithm, systems::FiniteField field) {
    if (algorithm == Algorithm::gray && field.order() != 2) throw UsageError(title(*algorithm) + " needs GF(2)");
}

double Strategy::seconds_on(std::size_t threads) const {
    return seconds / std::min(real(threads), algorithm == Algorithm::dense ? guesses : real(threads));
}

std::vector<Strategy> strategies(systems::FiniteField field, std::size_t variables,
                                 std::span<const Equations> equations) {
    // No matrix within the limits is larger.
    constexpr std::size_t max_unknowns = 300;
    constexpr double max_column_bits = 23;
    constexpr double thread_start_seconds = 1e-3;

    std::size_t count = 0;
    for (const Equations& group : equations) count += group.count;
    const std::size_t constrained = std::min(variables, count);
    const double q = real(field.order());
    const double setting_up = 5e-6 + 3e-9 * real(count_terms(variables) * equations.front().count);

    std::vector<Strategy> list;
    std::vector<std::size_t> degrees;
    for (std::optional<security::XlSize> size :
         xl_sizes(field.order(), std::min(constrained, max_unknowns), equations)) {
        const std::size_t unknowns = degrees.size() + 1;
        const bool is_square = unknowns == count && equations.size() == 1;
        if (const auto square = security::square_xl_size(field.order(), unknowns); square && is_square) size = square;
        if (!size || size->column_bits > max_column_bits) break;
        size->degree = degrees.emplace_back(std::max<std::size_t>(2, size->degree));
        const double columns = std::round(std::exp2(size->column_bits));
        const double searched = real(constrained - unknowns);
        const double guesses = std::pow(q, searched);
        const auto add = [&](Algorithm algorithm, Cost cost) {
            list.push_back({algorithm, variables - unknowns, variables - unknowns, degrees, columns, guesses,
                            size->bits + searched * std::log2(q),
                            thread_start_seconds + guesses * (setting_up + cost.seconds), 1e6 + cost.bytes});
        };
        // A square system's many solutions in the field's closure would overfill a block of vectors.
        if (!is_square) add(Algorithm::wiedemann, wiedemann_cost(field, unknowns, equations, *size));
        if (columns <= max_dense_columns(field)) add(Algorithm::dense, dense_cost(field, columns));
    }
    std::ranges::reverse(list);
    if (field.order() == 2) add_gray_code(list, variables, equations.front().count);
    return list;
}

Allowance Allowance::here(std::optional<Algorithm> algorithm, std::size_t threads) {
    return {algorithm, usable_threads(threads), static_cast<double>(platform::usable_memory())};
}

bool Allowance::admits(const Strategy& strategy) const {
    return algorithm.value_or(strategy.algorithm) == strategy.algorithm && strategy.bytes <= bytes &&
           strategy.seconds_on(threads) <= max_seconds;
}

std::optional<Strategy> quickest(std::span<const Strategy> list, const Allowance& allowance) {
    std::optional<Strategy> best;
    for (const Strategy& strategy : list) {
        if (allowance.admits(strategy) &&
            (!best || strategy.seconds_on(allowance.threads) < best->seconds_on(allowance.threads)))
            best = strategy;
    }
    return best;
}

std::string why_refused(std::span<const Strategy> list, const Allowance& allowance) {
    double seconds = std::numeric_limits<double>::infinity();
    double bytes = seconds;
    for (const Strategy& strategy : list) {
        if (allowance.algorithm.value_or(strategy.algorithm) != strategy.algorithm) continue;
        seconds = std::min(seconds, strategy.seconds_on(allowance.threads));
        if (strategy.seconds_on(allowance.threads) <= max_seconds) bytes = std::min(bytes, strategy.bytes);
    }
    if (std::isfinite(bytes))
        return fmt::format("it would need {} of memory, and {} are free", format_size(bytes),
                           format_size(allowance.bytes));
    return fmt::format("{}the limit is an hour on {}",
                       seconds < 1e7 ? "it would take about " + format_wait(seconds) + ", and " : "",
                       format_count(allowance.threads, "thread"));
}

std::string forecast(const Strategy& strategy, std::size_t threads) {
    return fmt::format("up to {} on a fast CPU, and {}", format_wait(strategy.seconds_on(threads)),
                       format_size(strategy.bytes));
}

}  // namespace quadlab::solve
