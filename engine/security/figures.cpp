#include "engine/security/figures.hpp"

#include <fmt/format.h>

#include <cmath>

#include "engine/security/binary_solvers.hpp"
#include "engine/text/units.hpp"

namespace quadlab::security {
namespace {

constexpr const char* xl_source = "Yang, Chen, Bernstein and Chen, 2007";
constexpr const char* crossbred_source = "Joux and Vitse, 2017";
constexpr const char* dinur_source = "Dinur, 2021";
constexpr const char* paper_source = "Tanaka, Yasuda and Sakurai, 2014";
constexpr std::size_t max_estimated_polynomials = 2048;

Figure xl_figure(Figure::Group group, const char* name, const std::optional<XlCost>& cost) {
    if (!cost) return {group, name, std::nullopt, fmt::format("no solving degree up to {}", max_degree), xl_source};
    const std::string guesses = cost->guessed == 0 ? "" : fmt::format(", {} guessed", cost->guessed);
    return {group, name, cost->bits, fmt::format("field products, at degree {}{}", cost->degree, guesses), xl_source};
}

Figure binary_figure(Figure::Group group, const char* name, std::optional<double> bits, const char* source) {
    return {group, name, bits, bits ? "bit operations" : "not applicable at this size", source, true};
}

bool is_estimable(const systems::MqSystem& system) {
    return std::min(system.variables(), system.polynomials()) <= estimate_limits.max_n &&
           system.polynomials() <= max_estimated_polynomials;
}

}  // namespace

std::string_view heading(Figure::Group group) {
    constexpr std::array headings{"Attacks on the cipher", "With a quantum computer", "For comparison, not attacks",
                                  "Solving it"};
    return headings.at(group);
}

std::vector<Figure> figures(const Estimate& estimate) {
    const bool binary = estimate.parameters.field == gf2;
    std::vector<Figure> list{
        xl_figure(Figure::cipher, xl_name, estimate.xl),
        xl_figure(Figure::cipher, guessing_name, estimate.xl_with_guessing),
        xl_figure(Figure::cipher, later_steps_name, estimate.xl_later_steps),
        {Figure::cipher, generic_name, estimate.generic, "cipher steps: half the bits of the state",
         "Babbage, 1995; Golić, 1997"},
    };
    if (binary) {
        list.push_back(binary_figure(Figure::cipher, crossbred_name, estimate.crossbred, crossbred_source));
        list.push_back(binary_figure(Figure::cipher, dinur_name, estimate.dinur, dinur_source));
    }
    list.push_back({Figure::quantum, "Level, at most", std::min(estimate.low_end(), estimate.grover),
                    "operations: a quantum attacker can also run the attacks above", "The estimate", true});
    list.push_back({Figure::quantum, "Grover's search", estimate.grover,
                    "quantum cipher steps in a row: one attack, and no security level", "Grover, 1996", true});
    list.push_back(xl_figure(Figure::comparison, "Underlying MQ problem", estimate.underlying_mq));
    if (binary) {
        list.push_back(binary_figure(Figure::comparison, "The same by Crossbred", estimate.underlying_crossbred,
                                     crossbred_source));
        list.push_back(
            binary_figure(Figure::comparison, "The same by Dinur's", estimate.underlying_dinur, dinur_source));
    }
    if (estimate.paper)
        list.push_back({Figure::comparison, "The paper's formula", estimate.paper, "GPU cycles: XL at 0.03 a product",
                        paper_source});
    if (estimate.fewer_variables) {
        list.push_back(
            {Figure::comparison, "With " + format_count(estimate.parameters.n - estimate.parameters.reduce, "variable"),
             estimate.fewer_variables, "operations, if the dropped variables counted for nothing", "The same attacks"});
    }
    return list;
}

// With fewer equations than variables, the spare variables are simply fixed.
std::vector<Figure> figures(const systems::MqSystem& system) {
    if (!is_estimable(system)) return {};
    const std::size_t m = system.polynomials();
    const std::size_t n = std::min(system.variables(), m);
    const std::uint64_t q = system.field.order();
    std::optional<XlCost> best = xl_costs(q, n, std::array{Equations{2, m}}).best;
    if (const auto square = square_xl_size(q, n); square && n == m && (!best || square->bits < best->bits))
        best = {square->degree, 0, square->bits};
    std::vector<Figure> list{
        xl_figure(Figure::system, best && best->guessed == 0 ? xl_name : guessing_name, best),
        {Figure::system, "Exhaustive search", static_cast<double>(n) * std::log2(static_cast<double>(q)),
         "points to try", "Counting"},
    };
    if (q == 2) {
        list.push_back(binary_figure(Figure::system, crossbred_name, crossbred_bits(n, m), crossbred_source));
        list.push_back(binary_figure(Figure::system, dinur_name, dinur_bits(n), dinur_source));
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
    return bound +
           (estimate.fewer_variables ? "QUAD's proofs do not cover term reduction." : std::string(proofs_caveat));
}

std::string caveat(const systems::MqSystem& system) {
    if (is_estimable(system))
        return "These are upper bounds for a random system of this size. One with a trapdoor or other structure may be "
               "far easier, and Gröbner bases often beat XL.";
    return fmt::format("The estimator takes up to {} variables and {} polynomials.", estimate_limits.max_n,
                       max_estimated_polynomials);
}

}  // namespace quadlab::security
