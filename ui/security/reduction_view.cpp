#include "ui/security/reduction_view.hpp"

#include "engine/report/reduction.hpp"
#include "ui/security/security_charts.hpp"
#include "ui/shared/export_button.hpp"

namespace quadlab::ui {
namespace {

Table toy_table(const std::vector<solve::ToySummary>& summaries) {
    Table table{"Attacks on toys with and without term reduction",
                {{"Toy", "The parameters without reduction"},
                 {"c", "The variables that each polynomial drops", true},
                 {"Broken", "The attacks that recovered the state, out of all attacks on random keys", true},
                 {"Degree", "The degree at which XL succeeded", true},
                 {"Products", "The median multiplications for each guess, as a power of two", true, "products"},
                 {"Work", "The multiplications over those without reduction", true}}};
    for (const auto& [toy, attacks, broken, degree, multiplications, relative_work] : summaries) {
        const auto work = static_cast<double>(multiplications);
        table.rows.push_back(
            {{describe(Parameters{toy.field, toy.n, toy.r})},
             {std::to_string(toy.reduce), toy.reduce},
             {std::to_string(broken) + " of " + std::to_string(attacks)},
             broken == 0 ? Cell{"-"} : Cell{std::to_string(degree), degree},
             broken == 0 ? Cell{"-"} : Cell{"2^" + format_number(std::log2(std::max(1.0, work))), work},
             relative_work == 0 ? Cell{"-"} : Cell{format_number(relative_work) + "×", relative_work}});
    }
    table.notes = {describe_toys(summaries)};
    return table;
}

}  // namespace

ReductionView::ReductionView(Worker& worker, const std::filesystem::path& database)
    : worker_(worker), controller_(worker, database) {
    auto* const save = new ExportButton("Export", "Save the table of toys", [] { return "toys"; });
    save->offer_table([this] { return toys_->contents(); });
    seen_->setAlignment(Qt::AlignTop);
    take_spare_height(toys_, 7);
    for (ChartView* chart : {speeds_, security_}) take_spare_height(chart, 13);
    QWidget* const speeds = card({title_bar("Speed", {speeds_->make_figure_button(), measure_}), {speeds_, 1}});
    QWidget* const security = card({title_bar("Range of security", {security_->make_figure_button()}), {security_, 1}});
    QWidget* const toys = card({title_bar("Toys with and without reduction", {save, attack_}),
                                {row({{toys_, 2}, {scrolling(seen_), 1}}, 2 * gap), 1}});
    setLayout(column({verdict_, {row({{speeds, 5}, {security, 4}}, gap), 5}, {toys, 4}, alert_}, gap));
    connect(&controller_, &ReductionController::changed, this, &ReductionView::redraw);
    connect(&controller_, &ReductionController::troubled, this,
            [this](const QString& message) { show_text(alert_, message); });
    connect(speeds_, &ChartView::remedy_requested, measure_, &QPushButton::click);
    connect(&worker, &Worker::busy_changed, this, &ReductionView::redraw);
}

void ReductionView::showEvent(QShowEvent* /*event*/) { set_parameters(quad_); }

void ReductionView::set_parameters(const Parameters& quad) {
    quad_ = quad;
    if (isVisible()) controller_.set_parameters(quad);
    redraw();
}

void ReductionView::redraw() {
    if (!isVisible()) return;
    const bench::Plan& plan = controller_.plan();
    Chart speeds = reduction_speed_chart(controller_.run());
    if (!can_skip_terms(plan)) speeds.vacancy = "There is nothing to measure over this field.";
    const bool can_measure = !worker_.is_busy() && can_skip_terms(plan) && is_runnable(plan.base.quad);
    if (!can_measure) speeds.remedy.clear();
    speeds_->set_chart(speeds);
    security_->set_chart(reduction_security_chart(controller_.estimates()));
    Table table = toy_table(controller_.toys());
    toys_->setVisible(!table.rows.empty());
    seen_->setText((table.rows.empty() ? "No toy has been attacked with term reduction yet. " : "") +
                   to_qt(table.notes.front()));
    verdict_->setText(
        controller_.is_measuring()
            ? to_qt("Measuring: " + std::to_string(controller_.cases_done().first) + " of " +
                    std::to_string(controller_.cases_done().second) + " cases are done.")
            : with_superscripts(to_qt(reduction_verdict(plan, controller_.run(), controller_.estimates()))));
    toys_->set_table(std::move(table));
    measure_->setText(controller_.is_measuring() ? "Stop" : "Measure each c");
    measure_->setEnabled(controller_.is_measuring() || can_measure);
    attack_->setText(controller_.is_attacking() ? "Stop" : "Attack toys");
    attack_->setEnabled(controller_.is_attacking() || !worker_.is_busy());
}

}  // namespace quadlab::ui
