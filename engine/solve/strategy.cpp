#include "engine/solve/strategy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/text/units.hpp"

namespace quadlab::solve {
namespace {

/// Fitted to runs on a core of about 2020. There are some T^2 row operations, each with a set-up and T / 3 entries.
double elimination_seconds(systems::FiniteField field, double columns) {
    const bool wide = field.odd_prime == 0 && field.packing.bits > 8;
    const double per_operation = field.order() == 2 ? 1.5e-9 : wide ? 1.2e-7 : 3e-8;
    const double per_entry = field.order() == 2 ? 3e-13 : wide ? 3e-10 : 1e-10;
    return columns * columns * (per_operation + per_entry * columns);
}

}  // namespace

std::vector<Strategy> strategies(systems::FiniteField field, std::size_t variables,
                                 std::span<const security::Equations> equations) {
    // No matrix within the limit has more unknowns.
    constexpr std::size_t max_unknowns = 300;
    constexpr double thread_start_seconds = 1e-3;

    std::size_t count = 0;
    for (const security::Equations& group : equations) count += group.count;
    const std::size_t constrained = std::min(variables, count);
    const auto q = static_cast<double>(field.order());
    const double setting_up =
        5e-6 + 3e-9 * static_cast<double>(Shape{{}, variables, equations.front().count}.coefficients());

    std::vector<Strategy> list;
    std::vector<std::size_t> degrees;
    for (std::optional<security::XlSize> size :
         xl_sizes(field.order(), std::min(constrained, max_unknowns), equations)) {
        const std::size_t unknowns = degrees.size() + 1;
        if (const auto square = security::square_xl_size(field.order(), unknowns);
            square && unknowns == count && equations.size() == 1)
            size = square;
        if (!size || std::exp2(size->column_bits) > max_columns(field)) break;
        degrees.push_back(std::max<std::size_t>(2, size->degree));
        const double columns = std::round(std::exp2(size->column_bits));
        const auto searched = static_cast<double>(constrained - unknowns);
        const double guesses = std::pow(q, searched);
        list.push_back({variables - unknowns, degrees, columns, guesses, size->bits + searched * std::log2(q),
                        thread_start_seconds + guesses * (setting_up + elimination_seconds(field, columns))});
    }
    std::ranges::reverse(list);
    return list;
}

std::string describe_limits(systems::FiniteField field) {
    return fmt::format("the limits are {} on one thread, and a matrix of {:.0f} columns", format_wait(max_seconds),
                       max_columns(field));
}

std::optional<Strategy> quickest(std::span<const Strategy> list) {
    const auto best = std::ranges::min_element(list, {}, &Strategy::seconds);
    if (best == list.end() || best->seconds > max_seconds) return std::nullopt;
    return *best;
}

}  // namespace quadlab::solve
