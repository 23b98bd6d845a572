#include "ui/security/trade_off_view.hpp"

#include "ui/shared/export_button.hpp"
#include "ui/shared/unit_choice.hpp"

namespace quadlab::ui {

TradeOffView::TradeOffView(Worker& worker, SecurityController& controller) : worker_(worker), controller_(controller) {
    const auto plot_card = [](ChartView* chart) {
        return card({title_bar(chart->objectName(), {chart->make_figure_button()}), {chart, 1}});
    };
    QWidget* const plots = split_pair(Qt::Horizontal, plot_card(speeds_), plot_card(bits_), {6200, 3800});
    setLayout(row({split_pair(Qt::Vertical, plots, make_finder(), {6200, 3800})}));

    connect(&controller, &SecurityController::changed, this, &TradeOffView::redraw);
    connect(&controller, &SecurityController::progressed, this, [this](int finished, int cases) {
        verdict_->setText(QString("Measuring in turns: %1 of %2 cases are done.").arg(finished).arg(cases));
    });
    connect(&worker, &Worker::busy_changed, this, &TradeOffView::show_state);
    connect(speeds_, &ChartView::remedy_requested, find_, &QPushButton::click);
}

QWidget* TradeOffView::make_finder() {
    cost_->setMinimumWidth(6 * text_width("nn"));
    level_->setValue(128);
    level_->setSuffix(" bits");
    connect(level_, &QSpinBox::valueChanged, this, &TradeOffView::take_level);
    connect(kind_, &QComboBox::currentIndexChanged, this, &TradeOffView::take_level);
    connect(cost_, &QComboBox::currentIndexChanged, this, &TradeOffView::take_level);
    connect(found_, &ReportTable::selection_changed, this, [this] {
        if (const auto line = found_->selected_row())
            emit parameters_chosen(controller_.frontier().points.at(*line).measured.parameters);
    });

    take_spare_height(found_, 4);
    verdict_->setAlignment(Qt::AlignTop);
    auto* const save =
        new ExportButton("Export", "Save this table, or a report with the plot", [] { return "frontier"; });
    const auto table = [this] { return tabulate(controller_.frontier(), shown_unit()); };
    save->offer_table(table);
    save->offer_figure(speeds_->figure(), table);
    return card({row({kind_, level_, cost_, find_, nullptr, save}),
                 {scrolling(panel(column({verdict_, {found_, 1}}, gap / 2))), 1}});
}

void TradeOffView::find_or_stop() {
    if (controller_.is_measuring()) return controller_.stop();
    controller_.find_fastest();
    verdict_->setText("Trying the candidates of each field…");
}

void TradeOffView::take_level() {
    const bool is_category = kind_->currentIndex() != 0;
    level_->setVisible(!is_category);
    const double bits =
        is_category ? security::nist_categories.at(kind_->currentIndex() - 1).bit_operations : level_->value();
    controller_.set_level({bits, cost_->currentIndex() == 1, is_category});
    set_choice(choice_);
}

void TradeOffView::set_choice(const std::optional<security::Estimate>& choice) {
    choice_ = choice;
    bits_->set_chart(bits_chart(controller_.curves(), choice_, static_cast<Cost>(cost_->currentIndex())));
}

void TradeOffView::redraw() {
    set_choice(choice_);
    found_->set_table(tabulate(controller_.frontier(), shown_unit()));
    found_->setVisible(!controller_.frontier().points.empty());
    show_state();
}

void TradeOffView::show_state() {
    const bool measuring = controller_.is_measuring();
    find_->setText(measuring ? "Stop" : "Find the fastest");
    find_->setEnabled(measuring || !worker_.is_busy());
    Chart speeds = trade_off_chart(controller_.frontier());
    if (worker_.is_busy()) speeds.remedy.clear();
    speeds_->set_chart(std::move(speeds));
    if (measuring) return;
    const QString advice = !controller_.has_searched()
                               ? " This compares stored runs only. Press “Find the fastest” to try all parameters."
                               : " " + to_qt(controller_.shortfall());
    verdict_->setText(controller_.frontier().points.empty()
                          ? "Press “Find the fastest” to search every field, n and r, and to measure the candidates."
                          : with_superscripts(to_qt(describe_verdict(controller_.frontier(), shown_unit()))) +
                                (advice == " " ? "" : advice));
}

}  // namespace quadlab::ui
