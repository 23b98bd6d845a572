#include "ui/security/trade_off_view.hpp"

#include <QComboBox>
#include <QSpinBox>

#include "engine/text/units.hpp"
#include "ui/security/chart_view.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/text_table.hpp"
#include "ui/shared/unit_choice.hpp"

namespace quadlab::ui {

TradeOffView::TradeOffView(Worker& worker, SecurityController& controller)
    : worker_(worker),
      controller_(controller),
      cost_(named(new QComboBox, "Plotted cost",
                  "Attacking the cipher, or solving the problem that its proof reduces to")),
      bits_(new ChartView("Bits against n")),
      speeds_(new ChartView("Speed against security")),
      level_(named(new QSpinBox, "Wanted level", "The bits of security that you want")),
      measure_(button("Measure these", "Benchmark each of these parameters on this computer, and keep the runs")),
      found_(new TextTable("Smallest parameters",
                           {"Parameters", "Cheapest modelled attack", ">Bits, at most", ">Measured here"})) {
    cost_->addItems({"The cipher", "The underlying problem"});
    cost_->setMinimumWidth(6 * text_width("nn"));
    const Card bits = card();
    bits.layout->addLayout(row({label("Bits against n", "heading"), nullptr, cost_}));
    bits.layout->addWidget(bits_, 1);
    const Card speeds = card();
    QLabel* const title = label("Speed against security", "heading");
    title->setMinimumHeight(cost_->sizeHint().height());
    speeds.layout->addWidget(title);
    speeds.layout->addWidget(speeds_, 1);

    auto* const layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(gap);
    layout->addWidget(bits.frame, 0, 0);
    layout->addWidget(speeds.frame, 0, 1);
    layout->addWidget(make_finder(), 1, 0, 1, 2);
    layout->setRowStretch(0, 1);
    for (const int column : {0, 1}) layout->setColumnStretch(column, 1);

    connect(cost_, &QComboBox::currentIndexChanged, this, &TradeOffView::redraw);
    connect(&controller, &SecurityController::changed, this, &TradeOffView::redraw);
    connect(&worker, &Worker::busy_changed, this, &TradeOffView::list_found);
}

QWidget* TradeOffView::make_finder() {
    level_->setRange(1, 1024);
    level_->setValue(128);
    level_->setSuffix(" bits");
    found_->show_lines(quad_fields.size());
    found_->setToolTip("Click a row, or press Enter on it, to choose its parameters");
    connect(level_, &QSpinBox::valueChanged, &controller_, &SecurityController::find);
    connect(found_, &TextTable::row_chosen, this, [this](int line) {
        if (const auto& found = controller_.found().at(line)) emit parameters_chosen(found->parameters);
    });
    connect(measure_, &QPushButton::clicked, this,
            [this] { controller_.is_measuring() ? controller_.stop_measuring() : controller_.measure(measurable()); });
    const Card finder = card();
    finder.layout->addLayout(row({label("Smallest parameters for", "heading"), level_, nullptr, measure_}));
    finder.layout->addWidget(found_);
    return finder.frame;
}

void TradeOffView::showEvent(QShowEvent* /*event*/) {
    controller_.refresh();
    if (controller_.found().empty()) controller_.find(level_->value());
}

void TradeOffView::set_choice(const std::optional<security::Estimate>& choice) {
    choice_ = choice;
    redraw();
}

void TradeOffView::redraw() {
    bits_->set_chart(bits_chart(controller_.curves(), choice_, static_cast<Cost>(cost_->currentIndex())));
    speeds_->set_chart(
        trade_off_chart(controller_.rates(), choice_ ? std::optional(choice_->parameters) : std::nullopt));
    list_found();
}

std::vector<Parameters> TradeOffView::measurable() const {
    std::vector<Parameters> list;
    for (const auto& found : controller_.found()) {
        if (found && is_runnable(found->parameters)) list.push_back(found->parameters);
    }
    return list;
}

void TradeOffView::list_found() {
    std::vector<QStringList> rows;
    for (const auto& found : controller_.found()) {
        if (!found) {
            rows.push_back({field_label(quad_fields.at(rows.size())),
                            QString("No n up to %1 reaches it").arg(security::estimate_limits.max_n)});
            continue;
        }
        const security::Estimate& estimate = *found;
        QString speed = is_runnable(estimate.parameters) ? "not yet" : "too large to run";
        for (const RatedEstimate& rated : controller_.rates()) {
            if (rated.measured.parameters == estimate.parameters) speed = to_qt(rate_text(rated.measured.rate));
        }
        rows.push_back(
            {quad_label(estimate.parameters), to_qt(estimate.attack), QString::number(estimate.bits, 'f', 1), speed});
    }
    found_->set_rows(rows);
    measure_->setText(controller_.is_measuring() ? "Stop measuring" : "Measure these");
    measure_->setEnabled(controller_.is_measuring() || (!worker_.is_busy() && !measurable().empty()));
}

}  // namespace quadlab::ui
