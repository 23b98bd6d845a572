// Runs attacks on the worker, and keeps their results, in the database too.
#pragma once

#include "engine/solve/attack.hpp"
#include "ui/shared/latest_query.hpp"
#include "ui/shared/worker.hpp"

namespace quadlab::ui {

/// What the database keeps of an attack.
struct AttackCost {
    struct Prediction {
        double degree = 0, columns = 0, bits = 0, seconds = 0;
    };

    Parameters parameters;
    solve::Algorithm algorithm = solve::Algorithm::dense;
    std::size_t guessed = 0;
    solve::Effort effort;
    Prediction predicted;
};

class AttackController : public QObject {
    Q_OBJECT

public:
    AttackController(Worker& worker, std::filesystem::path database)
        : worker_(worker), database_(std::move(database)) {}

    /// In the order they were made. A new attack on the same parameters, by the same algorithm, replaces the old one.
    const std::vector<AttackCost>& breaks() const { return breaks_; }
    bool is_running() const { return worker_.works_for(this); }

    /// Reads the attacks that the database keeps.
    void load();
    /// For the forecasts and attacks from now on. Empty to choose.
    void set_algorithm(std::optional<solve::Algorithm> algorithm) { algorithm_ = algorithm; }
    /// Reports what an attack would take, or why it is refused.
    void forecast(const Parameters& parameters);
    /// With no keystream, that of a random key is attacked.
    void attack(const Parameters& parameters, const QString& keystream_hex);
    /// Attacks larger and larger n, with r = n, while each is forecast to take a few seconds.
    void grow(Field field);

signals:
    void broke();
    void reported(const QString& message, bool is_failure);

private:
    void start(std::function<void(const std::stop_token&)> job);
    /// On the worker.
    void attack_one(const Parameters& parameters, solve::AttackOptions options, const std::stop_token& stop);
    void post_report(const QString& message, bool is_failure);

    Worker& worker_;
    std::filesystem::path database_;
    std::optional<solve::Algorithm> algorithm_;
    std::vector<AttackCost> breaks_;
    LatestQuery query_, store_query_;
};

}  // namespace quadlab::ui
