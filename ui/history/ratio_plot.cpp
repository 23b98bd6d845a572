#include "ui/history/ratio_plot.hpp"

#include <numbers>

#include "ui/results/ranking.hpp"
#include "ui/shared/labels.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/plot_style.hpp"

namespace quadlab::ui {
namespace {

void add_ratio(QCustomPlot& plot, double key, const bench::Match& match) {
    const std::string_view verdict = match.verdict();
    const bool differs = verdict == "faster" || verdict == "slower";
    const QColor colour = !differs ? theme().muted : theme().series.at(match.ratio > 1 ? 2 : 1);
    const auto shape = !differs          ? QCPScatterStyle::ssCircle
                       : match.ratio > 1 ? QCPScatterStyle::ssTriangle
                                         : QCPScatterStyle::ssTriangleInverted;
    QCPGraph* const point = plot.addGraph(plot.yAxis, plot.xAxis);
    point->setName(to_qt(verdict));
    point->addData(key, match.ratio);
    point->setScatterStyle({shape, colour, colour, 9});
    auto* const interval = new QCPErrorBars(plot.yAxis, plot.xAxis);
    interval->setDataPlottable(point);
    interval->setPen(QPen(colour, 1.4));
    interval->setSymbolGap(0);
    const double factor = match.uncertainty.value_or(1);
    interval->addData(match.ratio - match.ratio / factor, match.ratio * factor - match.ratio);
}

/// From 1 / reach to reach, in equal ratios.
void scale_ratios(QCPAxis& axis, double reach) {
    const auto ticks = QSharedPointer<QCPAxisTickerText>::create();
    double step = 1.02;
    for (const double wider : {1.05, 1.1, 1.25, std::numbers::sqrt2, 2.0, 4.0, 10.0, 100.0, 1e4}) {
        if (std::pow(step, 4) < reach) step = wider;
    }
    for (int i = -8; i <= 8; ++i)
        ticks->addTick(std::pow(step, i),
                       QString::number(std::pow(step, i), 'g', step < 1.2 || step > 2 ? 3 : 2) + "×");
    axis.setTicker(ticks);
    axis.setScaleType(QCPAxis::stLogarithmic);
    axis.setRange(1 / reach, reach);
    axis.setObjectName("B's rate over A's");
    axis.setLabel("B's rate over A's, with its 95% interval");
}

}  // namespace

RatioPlot::RatioPlot()
    : plot_(named(new QCustomPlot, "Ratio plot", "B is slower on the left, and faster on the right")) {
    setLayout(row({scrolling(plot_)}));
    plot_->setAttribute(Qt::WA_NoMousePropagation, false);
    when_restyled(this, [this] { redraw(); });
}

void RatioPlot::set_comparison(const bench::Comparison& comparison) {
    rows_.clear();
    const bench::Plan& plan = comparison.a.plan;
    is_cut_ = comparison.matches.size() > max_plotted;
    for (const bench::Match& match :
         std::span(comparison.matches).first(is_cut_ ? max_plotted : comparison.matches.size())) {
        const bench::Result& result = comparison.a.results[match.in_a];
        QString setting = plan.sweep ? to_qt(plan.sweep->axis) + " = " +
                                           value_label(plan.sweep->setting(), result.sweep_value.value_or(0))
                                     : setting_label(plan, result.quad, result.word_size);
        if (setting.isEmpty() && result.scheme.empty()) setting = work_label(result);
        const QString other = to_qt(device_title(comparison.b.results[match.in_b]));
        if (other != to_qt(device_title(result))) setting += (setting.isEmpty() ? "B: " : ", B: ") + other;
        rows_.push_back({series_label(result) + (setting.isEmpty() ? "" : ", " + setting), match});
    }
    redraw();
}

void RatioPlot::draw(QCustomPlot& plot) const {
    plot.clearPlottables();
    plot.clearItems();
    plot.setBackground(theme().card);
    style_axis(*plot.yAxis, true);
    style_axis(*plot.xAxis, false);
    plot.yAxis->setTickLabelColor(theme().text);

    const auto names = QSharedPointer<QCPAxisTickerText>::create();
    double reach = 1.05;
    double key = 0;
    for (const auto& [name, match] : rows_) {
        names->addTick(--key, name);
        add_ratio(plot, key, match);
        reach = std::max(reach, std::max(match.ratio, 1 / match.ratio) * match.uncertainty.value_or(1));
    }
    plot.yAxis->setTicker(names);
    plot.yAxis->setRange(std::min(key, -1.0) - 0.5, -0.5);
    scale_ratios(*plot.xAxis, std::pow(reach, 1.1));
    if (is_cut_) plot.xAxis->setLabel(plot.xAxis->label() + QString(" (the first %1 matches only)").arg(max_plotted));
    auto* const parity = new QCPItemStraightLine(&plot);
    parity->setLayer("grid");
    parity->setPen(QPen(theme().muted));
    parity->point1->setCoords(1, 0);
    parity->point2->setCoords(1, 1);
    plot.axisRect()->setMinimumMargins({4, 4, 24, 4});
    plot.axisRect()->setMinimumSize(0, static_cast<int>(rows_.size()) * QFontMetrics(plot.font()).height());
}

void RatioPlot::redraw() {
    plot_->setFont(QApplication::font());
    draw(*plot_);
    plot_->setMinimumHeight(plot_->axisRect()->minimumSize().height() + 3 * line_height());
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

Figure RatioPlot::figure() const {
    return {[this](QCustomPlot& plot) { draw(plot); }};
}

}  // namespace quadlab::ui
