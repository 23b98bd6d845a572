#include "ui/security/security_controller.hpp"

#include <utility>

#include "ui/shared/unit_choice.hpp"

namespace quadlab::ui {
namespace {

/// Estimates that are `known` are not worked out again.
std::vector<RatedEstimate> rate_estimates(const std::filesystem::path& database,
                                          const std::vector<RatedEstimate>& known) {
    std::vector<RatedEstimate> list;
    for (const store::BestRate& rate : store::best_rates(database)) {
        if (!is_runnable(rate.parameters)) continue;  // An imported file may claim anything.
        const auto old = std::ranges::find(known, rate.parameters,
                                           [](const RatedEstimate& each) { return each.measured.parameters; });
        list.push_back({rate, old != known.end() ? old->estimate : security::estimate(rate.parameters)});
    }
    return list;
}

}  // namespace

SecurityController::SecurityController(Worker& worker, const std::filesystem::path& database)
    : worker_(worker), database_(database), bench_(worker, database) {
    connect(&bench_, &BenchController::finished, this, [this](bool complete, const QString& problem) {
        if (!complete || !problem.isEmpty()) to_measure_.clear();
        problem.isEmpty() ? refresh() : emit troubled(problem);
    });
    connect(&UnitChoice::instance(), &UnitChoice::changed, this, &SecurityController::changed);
    connect(&worker, &Worker::busy_changed, this, &SecurityController::measure_next, Qt::QueuedConnection);
}

void SecurityController::refresh() {
    const auto fail = [this](const QString& message) { emit troubled(message); };
    rates_query_.run([database = database_, known = rates_] { return rate_estimates(database, known); },
                     [this](const std::vector<RatedEstimate>& rates) {
                         rates_ = rates;
                         emit troubled({});
                         emit changed();
                     },
                     fail);
    if (std::exchange(curves_asked_for_, true)) return;
    curves_query_.run(
        &estimate_curves,
        [this](const Curves& curves) {
            curves_ = curves;
            emit changed();
        },
        fail);
}

void SecurityController::find(int level) {
    find_query_.run(
        [level] {
            std::vector<std::optional<security::Estimate>> found(quad_fields.size());
            std::ranges::transform(quad_fields, found.begin(),
                                   [&](Field field) { return security::smallest_reaching(field, level); });
            return found;
        },
        [this](const auto& found) {
            found_ = found;
            emit changed();
        },
        [this](const QString& message) { emit troubled(message); });
}

void SecurityController::measure(std::span<const Parameters> list) {
    to_measure_.assign(list.begin(), list.end());
    measure_next();
}

void SecurityController::stop_measuring() {
    to_measure_.clear();
    worker_.stop();
}

void SecurityController::measure_next() {
    if (to_measure_.empty() || worker_.is_busy()) return;
    bench::Plan plan{.quad = to_measure_.front()};
    to_measure_.pop_front();
    for (const std::size_t streams : {std::size_t{1}, plenty})
        plan.methods.emplace_back(choose({WorkloadKind::quad, plan.quad.field, streams}, {}).method->id);
    plan.name = default_name(plan);
    bench_.start(plan);
}

}  // namespace quadlab::ui
