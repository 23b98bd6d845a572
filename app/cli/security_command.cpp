#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/cli/command.hpp"
#include "app/cli/console.hpp"
#include "engine/security/estimate.hpp"

namespace quadlab::cli {
namespace {

Json cost_json(const std::optional<security::XlCost>& cost) {
    if (!cost) return {{"degree", nullptr}, {"guessed", nullptr}, {"bits", nullptr}};
    return {{"degree", cost->degree}, {"guessed", cost->guessed}, {"bits", cost->bits}};
}

Json estimate_json(const security::Estimate& estimate) {
    return {{"quad", to_string(estimate.parameters)},
            {"reduce", estimate.parameters.reduce},
            {"xl", cost_json(estimate.xl)},
            {"xl_with_guessing", cost_json(estimate.xl_with_guessing)},
            {"underlying_mq", cost_json(estimate.underlying_mq)},
            {"generic", {{"bits", estimate.generic}}},
            {"paper", {{"bits", estimate.paper ? Json(*estimate.paper) : Json()}}},
            {"fewer_variables", {{"bits", estimate.fewer_variables ? Json(*estimate.fewer_variables) : Json()}}},
            {"estimate", {{"bits", estimate.bits}, {"attack", estimate.attack}}}};
}

void print_estimate(const security::Estimate& estimate) {
    print(
        fmt::format("{}: at most {:.2f} bits ({})\n\n", describe(estimate.parameters), estimate.bits, estimate.attack));
    Table table{{"ATTACKS ON THE CIPHER", "BITS", "COUNTING"}};
    bool among_attacks = true;
    for (const security::Figure& figure : figures(estimate)) {
        if (std::exchange(among_attacks, figure.attacks_cipher) && !figure.attacks_cipher) {
            table.insert(table.end(), {{""}, {"FOR COMPARISON, NOT ATTACKS", ""}});
        }
        table.push_back({figure.name, figure.bits ? fmt::format("{:.2f}", *figure.bits) : "unknown", figure.detail});
    }
    print_table(table);
    print("\n" + caveat(estimate) + "\n");
}

ExitCode run_security(const Call& call) {
    const security::Estimate estimate = security::estimate(call.parameters());
    call.has("--json") ? print_json(estimate_json(estimate)) : print_estimate(estimate);
    return success;
}

}  // namespace

Command security_command() {
    return {"security",
            "Estimate what known attacks cost",
            {quad_option(), reduce_option(), json_option()},
            {"quadlab-cli security --quad 2^32,96,96", "quadlab-cli security --quad 2,160,160 --json"},
            run_security};
}

}  // namespace quadlab::cli
