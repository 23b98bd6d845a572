#include "engine/solve/strategy.hpp"

#include <algorithm>
#include <cmath>

namespace quadlab::solve {
namespace {

/// Fitted to runs on a core of about 2020. There are some T^2 row operations, each with a set-up and T / 3 entries.
double elimination_seconds(systems::FiniteField field, double columns) {
    const bool wide = field.odd_prime == 0 && field.packing.bits > 8;
    const double per_operation = field.order() == 2 ? 1.5e-9 : wide ? 1.2e-7 : 3e-8;
    const double per_entry = field.order() == 2 ? 3e-13 : wide ? 3e-10 : 1e-10;
    return columns * columns * (per_operation + per_entry * columns);
}

/// v quadratic equations in v unknowns over a large field have no degree by the estimator's rule, as they have 2^v
/// solutions in its closure. A polynomial in one unknown appears at that degree.
security::XlSize square_size(std::size_t unknowns) {
    const std::size_t degree = std::size_t{1} << unknowns;
    double column_bits = 0;
    for (std::size_t i = 1; i <= unknowns; ++i)
        column_bits += std::log2(static_cast<double>(degree + i) / static_cast<double>(i));
    return {degree, column_bits,
            std::log2(1.5 * static_cast<double>((unknowns + 1) * (unknowns + 2))) + 2 * column_bits};
}

}  // namespace

std::vector<Strategy> strategies(systems::FiniteField field, std::size_t variables,
                                 std::span<const security::Equations> equations) {
    // No matrix within the limit has more unknowns.
    constexpr std::size_t max_unknowns = 300;
    constexpr std::size_t max_square = 4;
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
        if (unknowns == count && equations.size() == 1 && q > 16 && unknowns <= max_square)
            size = square_size(unknowns);
        if (!size || std::exp2(size->column_bits) > max_columns(field)) break;
        degrees.push_back(std::max<std::size_t>(2, size->degree));
        const double columns = std::round(std::exp2(size->column_bits));
        const auto searched = static_cast<double>(constrained - unknowns);
        const double guesses = std::pow(q, searched);
        list.push_back({variables - unknowns, degrees, columns, guesses, size->bits + searched * std::log2(q),
                        guesses * (setting_up + elimination_seconds(field, columns))});
    }
    std::ranges::reverse(list);
    return list;
}

std::optional<Strategy> quickest(std::span<const Strategy> list) {
    const auto best = std::ranges::min_element(list, {}, &Strategy::seconds);
    if (best == list.end() || best->seconds > max_seconds) return std::nullopt;
    return *best;
}

}  // namespace quadlab::solve
