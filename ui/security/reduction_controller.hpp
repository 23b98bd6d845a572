// The measurements, estimates and toy attacks that say whether term reduction pays.
#pragma once

#include "engine/security/estimate.hpp"
#include "engine/solve/reduced_toys.hpp"
#include "ui/benchmark/bench_controller.hpp"
#include "ui/shared/latest_query.hpp"

namespace quadlab::ui {

class ReductionController : public QObject {
    Q_OBJECT

public:
    ReductionController(Worker& worker, const std::filesystem::path& database);

    /// The latest run of the plan, a complete one if there is any, with recorded results for a GPU that this computer
    /// lacks.
    const bench::Run& run() { return bench_.results().shown_run(); }
    const bench::Plan& plan() const { return plan_; }
    /// For each value of the plan's sweep.
    const std::vector<security::Estimate>& estimates() const { return estimates_; }
    std::vector<solve::ToySummary> toys() const { return summarise_toys(attacks_); }

    /// A measurement that is under way keeps its own, and these follow when it ends.
    void set_parameters(const Parameters& quad);
    /// Reads what earlier runs and attacks have stored.
    void load();
    /// These two may be called only while the worker is idle.
    void measure();
    void attack();
    /// Those that are finished, and all of them.
    std::pair<int, int> cases_done() const { return cases_done_; }
    bool is_measuring() const { return bench_.is_running(); }
    bool is_attacking() const { return worker_.works_for(this); }

signals:
    void changed();
    void troubled(const QString& message);

private:
    Worker& worker_;
    std::filesystem::path database_;
    BenchController bench_;
    bench::Plan plan_;
    Parameters wanted_;
    std::pair<int, int> cases_done_;
    std::vector<security::Estimate> estimates_;
    std::vector<solve::ToyAttack> attacks_;
    LatestQuery estimate_query_, store_query_;
};

}  // namespace quadlab::ui
