#include "ui/security/reduction_controller.hpp"

#include "engine/bench/cases.hpp"
#include "engine/report/reduction.hpp"
#include "engine/store/run_store.hpp"

namespace quadlab::ui {
namespace {

bench::Plan ready_made_reduction() {
    const std::vector<bench::Plan> plans = ready_made_plans();
    return *std::ranges::find_if(plans, [](const bench::Plan& plan) { return plan.sweeps("reduce"); });
}

}  // namespace

ReductionController::ReductionController(Worker& worker, const std::filesystem::path& database)
    : worker_(worker), database_(database), bench_(worker, database), plan_(ready_made_reduction()) {
    for (const auto signal : {&ResultModel::changed, &ResultModel::replaced})
        connect(&bench_.results(), signal, this, &ReductionController::changed);
    connect(&bench_, &BenchController::progressed, this, [this](int finished, int cases) {
        cases_done_ = {finished, cases};
        emit changed();
    });
    connect(&bench_, &BenchController::finished, this, [this](bool /*complete*/, const QString& problem) {
        emit troubled(problem);
        if (!have_same_cases(reduction_plan(plan_, wanted_), plan_)) set_parameters(wanted_);
    });
}

void ReductionController::set_parameters(const Parameters& quad) {
    wanted_ = quad;
    const bench::Plan plan = bench::reduction_plan(plan_, quad);
    if (bench_.results().view().live) return;
    if (!have_same_cases(plan, plan_)) {
        plan_ = plan;
        estimates_.clear();
        bench_.results().set_run({});
    }
    load();
}

void ReductionController::load() {
    const auto fail = [this](const QString& message) { emit troubled(message); };
    estimate_query_.run(
        [plan = plan_] {
            std::vector<security::Estimate> estimates;
            Parameters quad = plan.base.quad;
            const bench::Sweep sweep = plan.sweeps().front();
            for (const std::size_t c : sweep.values) quad.reduce = c, estimates.push_back(security::estimate(quad));
            return estimates;
        },
        [this](const std::vector<security::Estimate>& estimates) {
            estimates_ = estimates;
            emit changed();
        },
        fail);
    store_query_.run(
        [database = database_, plan = plan_] {
            std::optional<bench::Run> run = store::latest_run_of(plan, database, true);
            if (!run) run = store::latest_run_of(plan, database, false);
            return std::pair(run.value_or(bench::Run()), store::toy_attacks(database));
        },
        [this](const auto& stored) {
            if (!is_attacking()) attacks_ = stored.second;
            if (!is_measuring()) bench_.results().set_run(stored.first);
        },
        fail);
}

void ReductionController::measure() {
    cases_done_ = {0, static_cast<int>(expand(plan_).size())};
    bench_.start(plan_);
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
