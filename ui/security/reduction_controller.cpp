#include "ui/security/reduction_controller.hpp"

#include "engine/store/run_store.hpp"

namespace quadlab::ui {
namespace {

bench::Plan reduction_plan() {
    const std::vector<bench::Plan> plans = ready_made_plans();
    return *std::ranges::find_if(plans, [](const bench::Plan& plan) { return plan.sweeps("reduce"); });
}

/// It has no id if this computer has not run the plan.
bench::Run latest_run_of(const bench::Plan& plan, const std::filesystem::path& database) {
    for (const store::RunEntry& entry : store::list_runs(database)) {
        if (entry.name != plan.name || entry.cpu != cpu_device().name) continue;
        if (bench::Run run = store::RunLoader(database).load(entry.id); run.plan.sweeps("reduce")) return run;
    }
    return {};
}

}  // namespace

ReductionController::ReductionController(Worker& worker, const std::filesystem::path& database)
    : worker_(worker), database_(database), bench_(worker, database), plan_(reduction_plan()) {
    for (const auto signal : {&ResultModel::changed, &ResultModel::replaced})
        connect(&bench_.results(), signal, this, &ReductionController::changed);
    connect(&bench_, &BenchController::finished, this,
            [this](bool /*complete*/, const QString& problem) { emit troubled(problem); });
}

void ReductionController::load() {
    const auto fail = [this](const QString& message) { emit troubled(message); };
    estimate_query_.run(
        [plan = plan_] {
            std::vector<security::Estimate> estimates;
            for (const std::size_t c : plan.sweep.value_or(bench::Sweep()).values)
                estimates.push_back(security::estimate({plan.quad.field, plan.quad.n, plan.quad.r, c}));
            return estimates;
        },
        [this](const std::vector<security::Estimate>& estimates) {
            estimates_ = estimates;
            emit changed();
        },
        fail);
    store_query_.run([database = database_,
                      plan = plan_] { return std::pair(latest_run_of(plan, database), store::toy_attacks(database)); },
                     [this](const auto& stored) {
                         if (!is_attacking()) attacks_ = stored.second;
                         if (!is_measuring()) bench_.results().set_run(stored.first);
                     },
                     fail);
}

void ReductionController::attack() {
    const auto job = [this, database = database_](const std::stop_token& stop) {
        constexpr int keys = 3;
        store::RunStore stored(database);
        for (int key = 0; key < keys; ++key) {
            for (const Parameters& toy : solve::reduced_toys()) {
                const solve::ToyAttack result = solve::attack_toy(toy, stop);
                stored.add_toy_attack(result);
                worker_.post([this, result] {
                    attacks_.push_back(result);
                    emit changed();
                });
            }
        }
    };
    worker_.start(this, job,
                  [this](const QString& message, bool failed) { emit troubled(failed ? message : QString()); });
}

}  // namespace quadlab::ui
