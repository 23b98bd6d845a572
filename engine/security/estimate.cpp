#include "engine/security/estimate.hpp"

#include <fmt/format.h>

#include <cmath>

namespace quadlab::security {
namespace {

/// The paper's GPU takes this many cycles per product.
constexpr double paper_cycles_per_product = 0.03;

constexpr const char* xl_name = "XL";
constexpr const char* guessing_name = "XL with guessing";
constexpr const char* generic_name = "Time-memory-data trade-off";

/// Step i of the keystream gives r equations of degree 2^i. The attack takes two steps, or as many as give 2n.
std::vector<Equations> keystream_equations(const Parameters& parameters) {
    std::vector<Equations> equations;
    for (std::size_t degree = 2; degree <= max_degree; degree *= 2) {
        if (degree > 4 && equations.size() * parameters.r >= 2 * parameters.n) break;
        equations.push_back({degree, parameters.r});
    }
    return equations;
}

Figure xl_figure(const char* name, const std::optional<XlCost>& cost, bool attacks_cipher) {
    if (!cost) return {name, std::nullopt, fmt::format("no solving degree up to {}", max_degree), attacks_cipher};
    const std::string guesses = cost->guessed == 0 ? "" : fmt::format(", {} guessed", cost->guessed);
    return {name, cost->bits, fmt::format("field products, at degree {}{}", cost->degree, guesses), attacks_cipher};
}

}  // namespace

Estimate estimate(const Parameters& parameters) {
    require_within(parameters, estimate_limits);
    const auto [field, n, r, reduce] = parameters;
    const XlCosts keystream = xl_costs(field, n, keystream_equations(parameters));

    Estimate result{.parameters = parameters,
                    .xl = keystream.plain,
                    .xl_with_guessing = keystream.best,
                    .generic = static_cast<double>(n * field.bits) / 2,
                    .underlying_mq = xl_costs(field, n, std::array{Equations{2, n + r}}).best};
    if (result.xl && field == gf2_32) result.paper = result.xl->bits + std::log2(paper_cycles_per_product);

    if (keystream.best && keystream.best->bits < result.generic) {
        result.bits = keystream.best->bits;
        result.attack = keystream.best->guessed == 0 ? xl_name : guessing_name;
    } else {
        result.bits = result.generic;
        result.attack = generic_name;
    }
    if (reduce != 0) result.fewer_variables = estimate({field, n - reduce, r}).bits;
    return result;
}

std::vector<Figure> figures(const Estimate& estimate) {
    std::vector<Figure> list{
        xl_figure(xl_name, estimate.xl, true),
        xl_figure(guessing_name, estimate.xl_with_guessing, true),
        {generic_name, estimate.generic, "cipher steps: half the bits of the state", true},
        xl_figure("Underlying MQ problem", estimate.underlying_mq, false),
    };
    if (estimate.paper)
        list.push_back({"The paper's formula", estimate.paper, "GPU cycles: XL at 0.03 a product", false});
    if (estimate.fewer_variables) {
        list.push_back({fmt::format("With {} variables", estimate.parameters.n - estimate.parameters.reduce),
                        estimate.fewer_variables, "operations, if the dropped variables counted for nothing", false});
    }
    return list;
}

std::string caveat(const Estimate& estimate) {
    std::string bound = "An upper bound: attacks that are not modelled may cost less. ";
    if (estimate.fewer_variables) {
        bound += fmt::format(
            "The effect of term reduction is an open question: with n − c to n variables, {:.1f} to {:.1f} bits. ",
            *estimate.fewer_variables, estimate.bits);
    }
    if (estimate.parameters.field != gf2) return bound + "QUAD's security proof does not cover this field.";
    return bound + "Over GF(2), Crossbred and Dinur's algorithm can beat XL.";
}

}  // namespace quadlab::security
