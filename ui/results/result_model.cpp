#include "ui/results/result_model.hpp"

#include "engine/report/recorded.hpp"
#include "ui/shared/unit_choice.hpp"

namespace quadlab::ui {

ResultModel::ResultModel() : view_{.unit = shown_unit(), .recorded = true} {
    connect(&UnitChoice::instance(), &UnitChoice::changed, this,
            [this] { change_view([](bench::View& view) { view.unit = shown_unit(); }); });
}

void ResultModel::set_run(bench::Run run) {
    const bool is_rerun = have_same_cases(run.plan, run_.plan) && run.plan.figure == run_.plan.figure;
    run_ = std::move(run);
    view_.live = false;
    view_.baselines.clear();
    view_.order.clear();
    view_.over_first_value = run_.plan.sweeps("reduce");
    if (run_.plan.paper() != nullptr) view_.published.reset();
    if (!is_rerun) {
        choices_ = run_.plan.figure.value_or(bench::FigureChoices{.samples = choices_.samples});
        if (!run_.plan.figure) choices_.log_y = preferred_log_y_;
        if (choices_.published) view_.published = choices_.published;
        view_.recorded = choices_.recorded.value_or(view_.recorded);
    }
    find_recordings();
    emit replaced();
}

void ResultModel::set_runs(std::vector<bench::Run> runs) {
    runs_ = std::move(runs);
    emit replaced();
}

std::vector<const bench::Run*> ResultModel::plotted_runs() const {
    std::vector<const bench::Run*> list;
    list.reserve(runs_.size());
    for (const bench::Run& run : runs_) list.push_back(&run);
    if (list.empty() && !run_.id.empty()) list.push_back(&shown_run());
    return list;
}

bench::FigureChoices ResultModel::choices() const {
    bench::FigureChoices all = choices_;
    all.published = shows_published();
    all.recorded = view_.recorded;
    all.unit = view_.unit.name;
    return all;
}

void ResultModel::change_choices(const std::function<void(bench::FigureChoices&)>& change) {
    const bench::FigureChoices before = choices_;
    change(choices_);
    if (choices_ != before) emit choices_changed();
}

void ResultModel::put(const std::map<std::size_t, bench::Result>& results) {
    view_.live = true;
    for (const auto& [position, result] : results) {
        run_.results.resize(std::max(run_.results.size(), position + 1));
        run_.results[position] = result;
    }
    find_recordings();
    emit changed();
}

void ResultModel::end(bool complete) {
    view_.live = false;
    run_.complete = complete;
    find_recordings();
    emit changed();
}

void ResultModel::change_view(const std::function<void(bench::View&)>& change) {
    change(view_);
    find_recordings();
    emit changed();
}

void ResultModel::find_recordings() {
    shown_run_ = view_.recorded && has_recordings(run_) ? std::optional(with_recordings(run_)) : std::nullopt;
}

bool ResultModel::has_publications() const {
    return std::ranges::any_of(run_.results,
                               [&](const bench::Result& result) { return publication(result).has_value(); });
}

std::optional<bench::Publication> ResultModel::publication(const bench::Result& result) const {
    return shows_published() ? find_publication(run_.plan, result) : std::nullopt;
}

}  // namespace quadlab::ui
