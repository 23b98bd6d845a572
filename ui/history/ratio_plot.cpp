#include "ui/history/ratio_plot.hpp"

#include "engine/bench/case_key.hpp"
#include "ui/results/ranking.hpp"
#include "ui/shared/copying.hpp"
#include "ui/shared/labels.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/plot_style.hpp"

namespace quadlab::ui {
namespace {

bench::Interval interval_of(const bench::Match& match) {
    return match.interval.value_or(bench::Interval{match.ratio, match.ratio});
}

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
    const double line = QFontMetrics(plot.font()).height();
    point->setScatterStyle({shape, colour, colour, 0.6 * line});
    auto* const interval = new QCPErrorBars(plot.yAxis, plot.xAxis);
    interval->setDataPlottable(point);
    interval->setPen(QPen(colour, 0.1 * line));
    interval->setSymbolGap(0);
    const auto [low, high] = interval_of(match);
    interval->addData(match.ratio - low, high - match.ratio);
}

/// Round ratios, about evenly spread on a logarithmic axis that ends at `reach`. Each is exactly what its label reads.
std::vector<double> round_ratios(double reach) {
    if (reach <= 1.12) return {0.9, 0.92, 0.94, 0.96, 0.98, 1, 1.02, 1.04, 1.06, 1.08, 1.1, 1.12};
    if (reach <= 1.25) return {0.8, 0.85, 0.9, 0.95, 1, 1.05, 1.1, 1.15, 1.2, 1.25};
    if (reach <= 1.6) return {0.7, 0.8, 0.9, 1, 1.1, 1.25, 1.4, 1.6};
    if (reach <= 4) return {0.25, 0.35, 0.5, 0.7, 1, 1.4, 2, 3, 4};
    if (reach <= 30) return {0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20};
    std::vector<double> powers;
    const double decades = std::ceil(std::log10(reach) / 4);
    for (int i = -4; i <= 4; ++i) powers.push_back(std::pow(10, i * decades));
    return powers;
}

/// From 1 / reach to reach.
void scale_ratios(QCPAxis& axis, double reach) {
    const auto ticks = QSharedPointer<QCPAxisTickerText>::create();
    for (const double ratio : round_ratios(reach)) ticks->addTick(ratio, QString::number(ratio) + "×");
    axis.setTicker(ticks);
    axis.setScaleType(QCPAxis::stLogarithmic);
    axis.setRange(1 / reach, reach);
    axis.setObjectName("B's rate over A's");
    axis.setLabel("B's rate over A's, with its 95% interval");
}

}  // namespace

RatioPlot::RatioPlot()
    : plot_(named(new QCustomPlot, "Ratio plot", "B is slower on the left, and faster on the right")) {
    offer_copying_picture(plot_);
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
        QStringList swept;
        for (const bench::Sweep& sweep : plan.sweeps())
            swept << to_qt(sweep.axis) + " = " +
                         value_label(sweep.setting(), asked_value(plan, result, sweep.setting()));
        QString setting = !swept.isEmpty() ? swept.join(", ") : setting_label(plan, result.quad, result.word_size);
        if (setting.isEmpty() && result.scheme.empty()) setting = work_label(result);
        const bench::Result& partner = comparison.b.results[match.in_b];
        const auto add = [&](const std::string& words) { setting += (setting.isEmpty() ? "" : ", ") + to_qt(words); };
        if (!is_same_kind_of_device(partner, result)) {
            add("B: " + device_title(partner));
        } else if (partner.threads != result.threads) {
            add(std::to_string(result.threads) + " / " + format_count(partner.threads, "thread"));
        }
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
        reach = std::max({reach, interval_of(match).high, 1 / interval_of(match).low});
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
    lay_out(*plot_);
    plot_->setMinimumHeight(plot_->plotLayout()->minimumOuterSizeHint().height());
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

Figure RatioPlot::figure() const {
    return {[this](QCustomPlot& plot) { draw(plot); }};
}

}  // namespace quadlab::ui
