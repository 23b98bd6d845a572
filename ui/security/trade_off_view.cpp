#include "ui/security/trade_off_view.hpp"

#include <QComboBox>
#include <QSpinBox>
#include <QSplitter>

#include "ui/shared/chart_view.hpp"
#include "ui/shared/export_button.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/report_table.hpp"
#include "ui/shared/unit_choice.hpp"

namespace quadlab::ui {

TradeOffView::TradeOffView(Worker& worker, SecurityController& controller)
    : worker_(worker),
      controller_(controller),
      cost_(named(new QComboBox, "Plotted cost",
                  "Attacking the cipher, or solving the problem that its proofs reduce to")),
      bits_(new ChartView("Bits against n")),
      speeds_(new ChartView("Speed against security")),
      level_(named(new QSpinBox, "Wanted level", "The bits of security that you want")),
      find_(button("Find the fastest",
                   "Search every field, n and r, and measure the candidates for up to 30 s. The run is kept",
                   "primary")),
      verdict_(named(paragraph({}), "Frontier verdict", {})),
      found_(new ReportTable("Fastest parameters")) {
    auto* const plots = new QSplitter;
    auto* const parts = new QSplitter(Qt::Vertical);
    for (ChartView* chart : {speeds_, bits_}) {
        const Card plot = card();
        plot.layout->addLayout(row({label(chart->objectName(), "heading"), nullptr, chart->make_figure_button()}));
        plot.layout->addWidget(chart, 1);
        plots->addWidget(plot.frame);
    }
    parts->addWidget(plots);
    parts->addWidget(make_finder());
    for (QSplitter* splitter : {plots, parts}) {
        splitter->setHandleWidth(gap);
        splitter->setSizes({6200, 3800});
    }
    tight_column(this)->addWidget(parts);

    connect(&controller, &SecurityController::changed, this, &TradeOffView::redraw);
    connect(&controller, &SecurityController::progressed, this, [this](int finished, int cases) {
        verdict_->setText(QString("Measuring in turns: %1 of %2 cases are done.").arg(finished).arg(cases));
    });
    connect(&worker, &Worker::busy_changed, this, &TradeOffView::show_state);
}

QWidget* TradeOffView::make_finder() {
    cost_->addItems({"of the cipher", "of the underlying problem"});
    cost_->setMinimumWidth(6 * text_width("nn"));
    level_->setRange(1, 1024);
    level_->setValue(128);
    level_->setSuffix(" bits");
    connect(level_, &QSpinBox::valueChanged, this, &TradeOffView::take_level);
    connect(cost_, &QComboBox::currentIndexChanged, this, &TradeOffView::take_level);
    connect(found_, &ReportTable::selection_changed, this, [this] {
        if (const auto line = found_->selected_row())
            emit parameters_chosen(controller_.frontier().points.at(*line).measured.parameters);
    });
    connect(find_, &QPushButton::clicked, this, [this] {
        if (controller_.is_measuring()) return worker_.stop();
        controller_.find_fastest();
        verdict_->setText("Searching…");
    });
    auto* const save =
        new ExportButton("Export", "Save this table, or a report with the plot", [] { return "frontier"; });
    const auto table = [this] { return tabulate(controller_.frontier(), shown_unit()); };
    save->offer_table(table);
    save->offer_figure(speeds_->figure(), table);
    const Card finder = card();
    finder.layout->addLayout(row({level_, cost_, find_, nullptr, save}));
    finder.layout->addWidget(verdict_);
    finder.layout->addWidget(found_, 1);
    return finder.frame;
}

void TradeOffView::showEvent(QShowEvent* /*event*/) { controller_.refresh(); }

void TradeOffView::take_level() {
    controller_.set_level({static_cast<double>(level_->value()), cost_->currentIndex() == 1});
    bits_->set_chart(bits_chart(controller_.curves(), choice_, static_cast<Cost>(cost_->currentIndex())));
}

void TradeOffView::set_choice(const std::optional<security::Estimate>& choice) {
    choice_ = choice;
    bits_->set_chart(bits_chart(controller_.curves(), choice_, static_cast<Cost>(cost_->currentIndex())));
}

void TradeOffView::redraw() {
    set_choice(choice_);
    speeds_->set_chart(trade_off_chart(controller_.frontier()));
    found_->set_table(tabulate(controller_.frontier(), shown_unit()));
    show_state();
}

void TradeOffView::show_state() {
    const bool measuring = controller_.is_measuring();
    find_->setText(measuring ? "Stop" : "Find the fastest");
    find_->setEnabled(measuring || !worker_.is_busy());
    if (measuring) return;
    const QString advice =
        controller_.has_searched() ? "" : " That is among earlier runs; Find the fastest tries all parameters.";
    verdict_->setText(controller_.frontier().points.empty()
                          ? "Find the fastest searches every field, n and r, and measures the candidates."
                          : with_superscripts(to_qt(describe_verdict(controller_.frontier(), shown_unit()))) + advice);
}

}  // namespace quadlab::ui
