#include "engine/security/figures.hpp"

#include <fmt/format.h>

#include "engine/text/units.hpp"

namespace quadlab::security {
namespace {

Figure binary_figure(Figure::Group group, Attack attack, std::optional<double> bits, const char* source) {
    return {group,  attack.name, bits,       bits ? "bit operations" : "not applicable at this size",
            source, true,        attack.key, bits};
}

void add_quantum_figures(const Estimate& estimate, std::vector<Figure>& list) {
    const double grover = estimate.grover + step_bit_operations(estimate.parameters);
    list.push_back({Figure::quantum, "Quantum security: at most", std::min(estimate.low_end(), estimate.grover),
                    "operations: a quantum attacker can also run the attacks above", "The estimate", true, "quantum",
                    std::min(estimate.low_bit_operations(), grover)});
    list.push_back({Figure::quantum, "Grover's search", estimate.grover,
                    "quantum cipher steps in a row: one attack, and no security level", "Grover, 1996", true, "grover",
                    grover});
}

void add_comparisons(const Estimate& estimate, std::vector<Figure>& list) {
    const auto [field, n, r, reduce] = estimate.parameters;
    list.push_back(xl_figure(Figure::comparison, {"underlying_mq", "Underlying MQ problem"}, estimate.underlying_mq,
                             field.order()));
    if (field == gf2) {
        list.push_back(crossbred_figure(Figure::comparison, {"underlying_crossbred", "Underlying MQ, by Crossbred"},
                                        estimate.underlying_crossbred));
        list.push_back(dinur_figure(Figure::comparison, {"underlying_dinur", "Underlying MQ, by Dinur"},
                                    estimate.underlying_dinur));
    }
    if (estimate.paper && estimate.xl) {
        list.push_back({Figure::comparison, "The paper's formula", estimate.paper, "GPU cycles: XL at 0.03 a product",
                        "Tanaka, Yasuda and Sakurai, 2014", false, "paper",
                        estimate.xl->bits + product_bit_operations(field.order())});
    }
    if (estimate.fewer_variables) {
        list.push_back({Figure::comparison, "With " + format_count(n - reduce, "variable"), estimate.fewer_variables,
                        "operations, if the dropped variables counted for nothing", "The same attacks", false,
                        "fewer_variables", estimate.fewer_bit_operations});
    }
}

}  // namespace

Figure xl_figure(Figure::Group group, Attack attack, const std::optional<XlCost>& cost, std::uint64_t q) {
    Figure figure{group,
                  attack.name,
                  std::nullopt,
                  fmt::format("no solving degree up to {}", max_degree),
                  "Yang, Chen, Bernstein and Chen, 2007",
                  false,
                  attack.key};
    if (!cost) return figure;
    const std::string guesses = cost->guessed == 0 ? "" : fmt::format(", {} guessed", cost->guessed);
    figure.bits = cost->bits;
    figure.detail = fmt::format("field products, at degree {}{}", cost->degree, guesses);
    figure.bit_operations = cost->bits + product_bit_operations(q);
    return figure;
}

Figure crossbred_figure(Figure::Group group, Attack attack, std::optional<double> bits) {
    return binary_figure(group, attack, bits, "Joux and Vitse, 2017");
}

Figure dinur_figure(Figure::Group group, Attack attack, std::optional<double> bits) {
    return binary_figure(group, attack, bits, "Dinur, 2021");
}

std::string_view heading(Figure::Group group) {
    constexpr std::array headings{"Attacks on the cipher", "With a quantum computer", "For comparison, not attacks",
                                  "Solving it"};
    return headings.at(group);
}

std::vector<Figure> figures(const Estimate& estimate) {
    const std::uint64_t q = estimate.parameters.field.order();
    std::vector<Figure> list{
        xl_figure(Figure::cipher, attacks::xl, estimate.xl, q),
        xl_figure(Figure::cipher, attacks::guessing, estimate.xl_with_guessing, q),
        xl_figure(Figure::cipher, attacks::later_steps, estimate.xl_later_steps, q),
        {Figure::cipher, attacks::generic.name, estimate.generic, "cipher steps: half the bits of the state",
         "Babbage, 1995; Golić, 1997", false, attacks::generic.key,
         estimate.generic + step_bit_operations(estimate.parameters)},
    };
    if (q == 2) {
        list.push_back(crossbred_figure(Figure::cipher, attacks::crossbred, estimate.crossbred));
        list.push_back(dinur_figure(Figure::cipher, attacks::dinur, estimate.dinur));
    }
    add_quantum_figures(estimate, list);
    add_comparisons(estimate, list);
    return list;
}

const Figure* cheapest(std::span<const Figure> list, Figure::Group group) {
    const Figure* best = nullptr;
    for (const Figure& figure : list) {
        if (figure.group == group && figure.bit_operations &&
            (best == nullptr || figure.bit_operations < best->bit_operations))
            best = &figure;
    }
    return best;
}

std::string describe_cheapest(std::string_view attack, double bit_operations) {
    return fmt::format("{}, with 2^{:.1f} bit operations: {}", attack, bit_operations,
                       describe_category(bit_operations));
}

std::string caveat(const Estimate& estimate) {
    std::string bound = "An upper bound: Gröbner bases and other attacks that are not modelled may cost less. ";
    if (estimate.fewer_variables) {
        bound += fmt::format(
            "The effect of term reduction is an open question: with n − c to n variables, {:.1f} to {:.1f} bits. ",
            *estimate.fewer_variables, estimate.bits);
    }
    return bound +
           (estimate.fewer_variables ? "QUAD's proofs do not cover term reduction." : std::string(proofs_caveat));
}

}  // namespace quadlab::security
