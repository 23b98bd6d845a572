#include "engine/security/xl.hpp"

#include <bit>
#include <utility>

#include "engine/security/series.hpp"

namespace quadlab::security {
namespace {

/// G, and the counts of the monomials up to each degree, for a growing number of unknowns.
struct XlSeries {
    XlSeries(std::uint64_t order, std::span<const Equations> equations, std::size_t last_degree)
        : q(order), monomials(last_degree), g(last_degree) {
        for (const auto [degree, count] : equations) {
            for (std::size_t i = 0; i < count; ++i) g.scale(degree, q * degree);
        }
    }

    void add_unknown() {
        monomials.scale(q, 1);
        g.scale(q, 1);
    }

    std::uint64_t q;
    Series monomials;
    Series g;
};

std::vector<std::optional<XlSize>> sizes_within(XlSeries series, std::size_t variables) {
    std::vector<std::optional<XlSize>> sizes(variables);
    for (std::optional<XlSize>& size : sizes) {
        series.add_unknown();
        const std::optional<std::size_t> degree = series.g.first_non_positive();
        if (!degree) continue;
        const double column_bits = log2_of(series.monomials[*degree]);
        size = {*degree, column_bits, log2_of(3 * series.monomials[2]) + 2 * column_bits};
    }
    return sizes;
}

}  // namespace

// Shorter series are quicker, and mostly long enough.
std::vector<std::optional<XlSize>> xl_sizes(std::uint64_t q, std::size_t variables,
                                            std::span<const Equations> equations) {
    for (const std::size_t last_degree : {max_degree / 8, max_degree / 3}) {
        auto sizes = sizes_within({q, equations, last_degree}, variables);
        if (std::ranges::all_of(sizes, [](const auto& size) { return size.has_value(); })) return sizes;
    }
    return sizes_within({q, equations, max_degree}, variables);
}

XlCosts xl_costs(std::uint64_t q, std::size_t variables, std::span<const Equations> equations) {
    XlCosts costs;
    std::size_t guessed = variables;
    for (const std::optional<XlSize>& size : xl_sizes(q, variables, equations)) {
        --guessed;
        if (!size || (variables - guessed < 2 && guessed != 0)) continue;
        const XlCost cost{size->degree, guessed,
                          size->bits + static_cast<double>(guessed) * std::log2(static_cast<double>(q))};
        if (guessed == 0) costs.plain = cost;
        if (!costs.best || cost.bits <= costs.best->bits) costs.best = cost;
    }
    return costs;
}

std::optional<XlSize> square_xl_size(std::uint64_t q, std::size_t unknowns) {
    if (std::cmp_greater_equal(unknowns, std::bit_width(max_degree)) || std::size_t{1} << unknowns >= q)
        return std::nullopt;
    const auto n = static_cast<unsigned>(unknowns);  // GMP takes no 64-bit number on Windows.
    const unsigned degree = 1U << n;
    mpz_class columns;
    mpz_bin_uiui(columns.get_mpz_t(), degree + n, n);
    return XlSize{degree, log2_of(columns), log2_of(3 * (n + 1) * (n + 2) / 2 * columns * columns)};
}

double xl_corank(std::uint64_t q, std::size_t unknowns, std::span<const Equations> equations, std::size_t degree) {
    XlSeries series(q, equations, degree);
    for (std::size_t i = 0; i < unknowns; ++i) series.add_unknown();
    return series.g.first_non_positive() ? 0 : series.g[degree].get_d();
}

std::optional<XlWorking> xl_working(std::uint64_t q, std::size_t unknowns, std::span<const Equations> equations) {
    XlSeries series(q, equations, max_degree);
    for (std::size_t i = 0; i < unknowns; ++i) series.add_unknown();
    const std::optional<std::size_t> degree = series.g.first_non_positive();
    if (!degree) return std::nullopt;
    XlWorking working{.columns = series.monomials[*degree].get_str(), .row_weight = series.monomials[2].get_str()};
    for (std::size_t i = 0; i <= *degree; ++i) working.coefficients.push_back(series.g[i].get_str());
    return working;
}

}  // namespace quadlab::security
