#include "ui/security/attack_controller.hpp"

#include <nlohmann/json.hpp>

#include "engine/store/attacks.hpp"
#include "engine/text/parse.hpp"
#include "engine/text/units.hpp"

namespace quadlab::ui {
namespace {

QString describe_break(const solve::Break& result) {
    constexpr std::size_t shown_bytes = 16;
    const QString verdict = !result.confirmed ? "" : *result.confirmed ? ", and they are." : ", but they are not.";
    return QString("%1 is broken from %2 bytes of keystream. It started from %3.\nSo the next bytes should be %4…%5")
        .arg(quad_label(result.parameters))
        .arg(result.keystream.size())
        .arg(to_qt(hex_text(result.key)), to_qt(hex_text(Bytes(result.prediction).first(shown_bytes))), verdict);
}

/// A record that is damaged, or of a toy with term reduction, is passed over.
void add_cost(std::vector<AttackCost>& costs, const Json& record) try {
    const std::optional<solve::Algorithm> algorithm = solve::parse_algorithm(record.at("algorithm").get<std::string>());
    if (!algorithm || record.at("reduce") != 0) return;
    const Json& predicted = record.at("predicted");
    const AttackCost cost{
        parse_parameters(record.at("quad").get<std::string>()),
        *algorithm,
        record.at("guessed"),
        {record.at("degree"), record.at("rows"), record.at("columns"), record.at("guesses"),
         record.at("multiplications"), record.at("seconds")},
        {predicted.at("degree"), predicted.at("columns"), predicted.at("bits"), predicted.at("seconds")}};
    std::erase_if(costs, [&](const AttackCost& old) {
        return old.parameters == cost.parameters && old.algorithm == cost.algorithm;
    });
    costs.push_back(cost);
} catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): one record blocks no other.
}

}  // namespace

void AttackController::load() {
    store_query_.run(
        [database = database_] {
            const Json records = store::list_records(database, store::Records::attacks);
            std::vector<AttackCost> costs;
            for (std::size_t i = records.size(); i-- > 0;) add_cost(costs, records[i]);
            return costs;
        },
        [this](const std::vector<AttackCost>& costs) {
            if (is_running()) return;
            breaks_ = costs;
            emit broke();
        },
        [this](const QString& message) { emit reported(message, true); });
}

void AttackController::forecast(const Parameters& parameters) {
    const auto report = [this](const QString& message, bool is_failure) {
        if (!is_running()) emit reported(with_superscripts(message), is_failure);
    };
    query_.run(
        [parameters, algorithm = algorithm_] {
            const solve::Strategy strategy = solve::plan_attack(parameters, {.algorithm = algorithm});
            const QString matrix = strategy.algorithm == solve::Algorithm::gray
                                       ? "solve for the others"
                                       : QString("work up to degree %1 with %2 columns")
                                             .arg(strategy.degree())
                                             .arg(strategy.columns, 0, 'f', 0);
            return QString(
                       "By %1, the attack will guess %2 and %3. That takes %4. It needs at least %5 bytes of "
                       "keystream.")
                .arg(to_qt(title(strategy.algorithm)),
                     strategy.guessed == 0 ? "nothing" : to_qt(format_count(strategy.guessed, "variable")), matrix,
                     to_qt(solve::forecast(strategy, usable_threads(0))))
                .arg(solve::needed_keystream_bytes(parameters));
        },
        [report](const QString& message) { report(message, false); },
        [report](const QString& message) { report(message, true); });
}

void AttackController::attack(const Parameters& parameters, const QString& keystream_hex) {
    start([this, parameters, algorithm = algorithm_,
           digits = keystream_hex.trimmed().toStdString()](const std::stop_token& stop) {
        solve::AttackOptions options{.algorithm = algorithm};
        if (!digits.empty()) options.keystream = solve::parse_keystream(digits);
        attack_one(parameters, options, stop);
    });
}

void AttackController::grow(Field field) {
    start([this, field, options = solve::AttackOptions{.algorithm = algorithm_}](const std::stop_token& stop) {
        constexpr double longest_seconds = 5;
        solve::require_suitable(options.algorithm, {field});
        const std::size_t stride = field == gf2 ? 2 : 1;
        for (std::size_t n = 2 * stride;; n += stride) {
            try {
                if (solve::plan_attack({field, n, n}, options).seconds > longest_seconds) return;
            } catch (const UsageError&) {
                return;
            }
            attack_one({field, n, n}, options, stop);
        }
    });
}

void AttackController::start(std::function<void(const std::stop_token&)> job) {
    store_query_.cancel();
    worker_.start(this, std::move(job),
                  [this](const QString& message, bool failed) { emit reported(with_superscripts(message), failed); });
}

void AttackController::attack_one(const Parameters& parameters, solve::AttackOptions options,
                                  const std::stop_token& stop) {
    const QString doing = "Attacking " + quad_label(parameters);
    post_report(doing + "…", false);
    options.progress = [&](const solve::Progress& now) {
        post_report(doing + to_qt(": " + describe(now) + "."), false);
    };
    const solve::Break result = solve::attack(parameters, options, stop);
    worker_.post([this, result] {
        add_cost(breaks_, store::attack_json(result));
        emit broke();
        emit reported(describe_break(result), result.confirmed == false);
    });
    try {
        store::RunStore(database_).add_attack(result);
    } catch (const Error& error) {
        post_report(describe_break(result) + " It is not kept in History: " + to_qt(error.what()), true);
    }
}

void AttackController::post_report(const QString& message, bool is_failure) {
    worker_.post([this, message, is_failure] { emit reported(message, is_failure); });
}

}  // namespace quadlab::ui
