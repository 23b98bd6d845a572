#include "engine/security/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "engine/security/binary_solvers.hpp"

namespace quadlab::security {
namespace {

/// The paper's GPU takes this many cycles per product.
constexpr double paper_cycles_per_product = 0.03;

/// With fewer equations than variables, the others are guessed, since only one solution is the state.
std::optional<double> plus(std::size_t guessed, std::optional<double> bits) {
    return bits ? std::optional(*bits + static_cast<double>(guessed)) : std::nullopt;
}

void add_binary_solvers(Estimate& result) {
    const std::size_t n = result.parameters.n;
    const std::size_t r = result.parameters.r;
    const std::size_t unknowns = std::min(n, r);
    result.crossbred = plus(n - unknowns, crossbred_bits(unknowns, r));
    result.dinur = plus(n - unknowns, dinur_bits(unknowns));
    result.underlying_crossbred = crossbred_bits(n, n + r);
    result.underlying_dinur = dinur_bits(n);
}

void choose_cheapest(Estimate& result) {
    result.bits = result.generic;
    result.attack = generic_name;
    const auto consider = [&](std::optional<double> bits, const char* name) {
        if (bits && *bits < result.bits) result.bits = *bits, result.attack = name;
    };
    if (const auto& xl = result.xl_with_guessing) consider(xl->bits, xl->guessed == 0 ? xl_name : guessing_name);
    if (result.xl_later_steps) consider(result.xl_later_steps->bits, later_steps_name);
    consider(result.crossbred, crossbred_name);
    consider(result.dinur, dinur_name);
}

}  // namespace

std::vector<Equations> keystream_equations(const Parameters& parameters) {
    std::vector<Equations> equations;
    for (std::size_t degree = 2; degree <= max_degree; degree *= 2) {
        if (degree > 4 && equations.size() * parameters.r >= 2 * parameters.n) break;
        equations.push_back({degree, parameters.r});
    }
    return equations;
}

std::vector<Equations> equations_of_all_steps(std::size_t r) {
    std::vector<Equations> equations;
    for (std::size_t degree = 2; degree <= max_degree; degree *= 2) equations.push_back({degree, r});
    return equations;
}

Estimate estimate(const Parameters& parameters) {
    require_within(parameters, estimate_limits);
    const auto [field, n, r, reduce] = parameters;
    const XlCosts keystream = xl_costs(field.order(), n, keystream_equations(parameters));

    Estimate result{.parameters = parameters,
                    .xl = keystream.plain,
                    .xl_with_guessing = keystream.best,
                    .xl_later_steps = xl_costs(field.order(), n, equations_of_all_steps(r)).best,
                    .generic = static_cast<double>(n * field.bits) / 2,
                    .grover = static_cast<double>(n * field.bits) / 2,
                    .underlying_mq = xl_costs(field.order(), n, std::array{Equations{2, n + r}}).best};
    if (result.xl && field == gf2_32) result.paper = result.xl->bits + std::log2(paper_cycles_per_product);
    if (field == gf2) add_binary_solvers(result);
    choose_cheapest(result);
    if (reduce != 0) result.fewer_variables = estimate({field, n - reduce, r}).bits;
    return result;
}

std::optional<double> underlying_bits(const Estimate& estimate) {
    std::optional<double> least = estimate.underlying_mq ? std::optional(estimate.underlying_mq->bits) : std::nullopt;
    for (const std::optional<double> bits : {estimate.underlying_crossbred, estimate.underlying_dinur}) {
        if (bits) least = std::min(*bits, least.value_or(*bits));
    }
    return least;
}

// With r = n, the estimate never falls as n grows.
std::optional<Estimate> smallest_reaching(Field field, double bits) {
    const auto sizes = std::views::iota(std::size_t{1}, estimate_limits.max_n + 1);
    const auto found =
        std::ranges::partition_point(sizes, [&](std::size_t n) { return estimate({field, n, n}).bits < bits; });
    if (found == sizes.end()) return std::nullopt;
    return estimate({field, *found, *found});
}

}  // namespace quadlab::security
