#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "app/cli/command.hpp"
#include "app/cli/costs.hpp"
#include "engine/store/attacks.hpp"
#include "engine/text/units.hpp"

namespace quadlab::cli {
namespace {

Json break_json(const solve::Break& result) {
    Json json = {{"quad", to_string(result.parameters)},
                 {"reduce", result.parameters.reduce},
                 {"key", hex_text(result.key)},
                 {"keystream", hex_text(result.keystream)},
                 {"prediction", hex_text(result.prediction)},
                 {"confirmed", result.confirmed ? Json(*result.confirmed) : Json()}};
    json.update(store::attack_json(result));
    return json;
}

void print_break(const solve::Break& result) {
    const auto& [degree, rows, columns, guesses, multiplications, seconds] = result.effort;
    const solve::Strategy& strategy = result.strategy;
    print(fmt::format("{} was broken from {} of keystream, by {}.\n\n", describe(result.parameters),
                      format_count(result.keystream.size(), "byte"), title(strategy.algorithm)));
    const std::string verdict = !result.confirmed   ? ""
                                : *result.confirmed ? " (they do follow)"
                                                    : " (they do NOT follow)";
    print_rows({{"key", hex_text(result.key)},
                {"keystream", hex_text(result.keystream)},
                {"next bytes", hex_text(result.prediction) + verdict}});
    print(result.confirmed ? "\n" : "If an IV was used, this is not the key but the state that the IV led to.\n\n");
    print_rows(
        {{"", "MEASURED", "PREDICTED"},
         {"Variables guessed", std::to_string(strategy.guessed), std::to_string(strategy.guessed)},
         {"Guesses", std::to_string(guesses),
          strategy.guessed == 0 ? "1" : fmt::format("up to {:.0f}", strategy.guesses)},
         {"Degree", std::to_string(degree), std::to_string(strategy.degree())},
         {"Matrix", format_count(rows, "row") + ", " + format_count(columns, "column"),
          fmt::format("{:.0f} columns", strategy.columns)},
         {"Multiplications", fmt::format("2^{:.1f}", std::log2(std::max(1.0, static_cast<double>(multiplications)))),
          fmt::format("2^{:.1f}, by the estimator", strategy.predicted_bits)},
         {"Time", format_duration(seconds), "up to " + format_duration(strategy.seconds) + " on one fast core"}});
}

void run_attack(const Call& call) {
    const Parameters parameters = call.parameters();
    StatusLine line;
    solve::AttackOptions options{.guessed = call.number(option::guess, 0, 512),
                                 .threads = call.execution().threads,
                                 .progress = solving_progress(line),
                                 .algorithm = chosen_algorithm(call)};
    if (call.has(option::keystream)) options.keystream = solve::parse_keystream(call.text(option::keystream));
    const solve::Break result = solve::attack(parameters, options, call.stop);
    line.show("");
    call.has(option::json) ? print_json(break_json(result)) : print_break(result);
    try {
        store::RunStore(call.database()).add_attack(result);
        report("the attack's cost is stored: see 'quadlab-cli runs attacks'");
    } catch (const Error& error) {
        report(std::string("the attack is not kept: ") + error.what());
    }
    if (result.confirmed == false) throw ReportedFailure();
}

}  // namespace

Command attack_command() {
    return {
        "attack",
        "Recover the starting state of a toy QUAD from keystream alone",
        {quad_option(), reduce_option, option::keystream("From the start of a step (default: that of a random key)"),
         option::guess("The variables to guess (default: few, but enough to be quick)"), algorithm_option(),
         threads_option, database_option, json_option},
        {"quadlab-cli attack --quad 2^32,6,6", "quadlab-cli attack --quad 2,24,24 --json",
         "quadlab-cli attack --quad 2,8,8 --keystream b722852925d43e3f"},
        run_attack};
}

}  // namespace quadlab::cli
