#include "ui/security/chart_view.hpp"

#include <QToolTip>

#include "ui/shared/labels.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/plot_style.hpp"

namespace quadlab::ui {
namespace {

void add_graph(QCustomPlot& plot, const ChartSeries& series) {
    const QColor colour = series.colour < 0 ? theme().text : theme().series.at(series.colour % theme().series.size());
    QCPGraph* const graph = plot.addGraph();
    graph->setName(series.name);
    // Lines without markers are told apart by their dashes.
    constexpr std::array dashes{Qt::SolidLine, Qt::DotLine, Qt::DashDotLine, Qt::DashDotDotLine};
    const Qt::PenStyle style =
        dashes.at(series.look == ChartSeries::line ? std::max(0, series.colour) % dashes.size() : 0);
    graph->setPen(QPen(colour, 1.8, series.look == ChartSeries::dashed_line ? Qt::DashLine : style));
    if (series.look == ChartSeries::points || series.look == ChartSeries::ring) graph->setLineStyle(QCPGraph::lsNone);
    if (series.look == ChartSeries::ring) {
        graph->setScatterStyle({QCPScatterStyle::ssCircle, QPen(colour, 2), Qt::NoBrush, 12});
    } else if (series.look == ChartSeries::points || series.look == ChartSeries::line_and_points) {
        graph->setScatterStyle(
            {marker_shapes.at(std::max(0, series.colour) % marker_shapes.size()), colour, colour, 7});
    }
    for (const ChartPoint& point : series.data) graph->addData(point.x, point.y);
    if (!series.name.isEmpty() && !series.data.empty()) graph->addToLegend();
}

void set_scale(QCPAxis& axis, const ChartAxis& wanted) {
    const bool linear = wanted.scale == ChartAxis::linear;
    axis.setLabel(wanted.label);
    axis.setScaleType(linear ? QCPAxis::stLinear : QCPAxis::stLogarithmic);
    if (linear) {
        const auto whole_numbers = QSharedPointer<QCPAxisTickerFixed>::create();
        whole_numbers->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
        if (axis.orientation() == Qt::Horizontal) whole_numbers->setTickCount(4);
        axis.setTicker(whole_numbers);
    } else {
        const auto ticker = QSharedPointer<PrefixTicker<RatioTicker>>::create();
        ticker->setLogBase(wanted.scale == ChartAxis::doubling ? 2 : 10);
        ticker->setTickCount(8);
        axis.setTicker(ticker);
    }
    if (wanted.lower != wanted.upper) return axis.setRange(wanted.lower, wanted.upper);

    axis.setRange(1, 10);
    axis.rescale();
    QCPRange range = axis.range();
    for (const double guide : wanted.guides) range.expand(guide);
    if (linear) {
        axis.setRange(range.lower - 0.06 * range.size(), range.upper + 0.06 * range.size());
    } else {
        axis.setRange(range.lower / 1.8, range.upper * 1.8);
    }
}

void add_guide(QCustomPlot& plot, double value, bool horizontal) {
    auto* const line = new QCPItemStraightLine(&plot);
    line->setLayer("grid");
    line->setPen(QPen(theme().muted, 1, Qt::DotLine));
    line->point1->setCoords(horizontal ? QPointF(1, value) : QPointF(value, 1));
    line->point2->setCoords(horizontal ? QPointF(2, value) : QPointF(value, 2));
    auto* const text = new QCPItemText(&plot);
    text->setFont(plot.font());
    text->setColor(theme().muted);
    text->setText(QString::number(value));
    text->setPadding({3, 0, 0, 0});
    text->setPositionAlignment(Qt::AlignLeft | Qt::AlignBottom);
    horizontal ? text->position->setTypeX(QCPItemPosition::ptAxisRectRatio)
               : text->position->setTypeY(QCPItemPosition::ptAxisRectRatio);
    text->position->setCoords(horizontal ? QPointF(0, value) : QPointF(value, 1));
}

}  // namespace

ChartView::ChartView(const QString& name) : plot_(new QCustomPlot), vacancy_(paragraph({}, "muted")) {
    named(this, name, {});
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(plot_);
    layout->addWidget(vacancy_);
    vacancy_->setAlignment(Qt::AlignCenter);
    plot_->setMinimumHeight(10 * line_height());
    plot_->setAutoAddPlottableToLegend(false);
    plot_->axisRect()->setMinimumMargins({4, 8, 14, 4});
    plot_->plotLayout()->addElement(1, 0, plot_->legend);
    plot_->plotLayout()->setRowStretchFactor(1, 0.001);
    plot_->plotLayout()->setRowSpacing(0);
    plot_->legend->setFillOrder(QCPLegend::foColumnsFirst);
    plot_->legend->setWrap(3);
    plot_->legend->setVisible(true);
    connect(plot_, &QCustomPlot::mouseMove, this, &ChartView::hover);
    when_restyled(this, [this] { redraw(); });
}

void ChartView::set_chart(Chart chart) {
    chart_ = std::move(chart);
    redraw();
}

void ChartView::redraw() {
    plot_->clearPlottables();
    plot_->clearItems();
    plot_->setBackground(theme().card);
    plot_->setFont(QApplication::font());
    style_axis(*plot_->xAxis, true);
    style_axis(*plot_->yAxis, false);
    style_legend(*plot_->legend);
    for (const ChartSeries& series : chart_.series) add_graph(*plot_, series);
    set_scale(*plot_->xAxis, chart_.x);
    set_scale(*plot_->yAxis, chart_.y);

    const bool vacant =
        std::ranges::all_of(chart_.series, [](const ChartSeries& series) { return series.data.empty(); });
    plot_->setVisible(!vacant);
    show_text(vacancy_, vacant ? chart_.vacancy : QString());
    plot_->yAxis->setLabelPadding(4);
    for (const double guide : chart_.x.guides) add_guide(*plot_, guide, false);
    for (const double guide : chart_.y.guides) add_guide(*plot_, guide, true);
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

void ChartView::hover(const QMouseEvent* event) {
    QString text;
    double nearest = 16;
    for (const ChartSeries& series : chart_.series) {
        for (const ChartPoint& point : series.data) {
            const QPointF place(plot_->xAxis->coordToPixel(point.x), plot_->yAxis->coordToPixel(point.y));
            const double distance = QLineF(place, event->position()).length();
            if (distance <= nearest && !point.details.isEmpty()) nearest = distance, text = point.details;
        }
    }
    QToolTip::showText(event->globalPosition().toPoint(), plain_tooltip(text), plot_);
}

}  // namespace quadlab::ui
