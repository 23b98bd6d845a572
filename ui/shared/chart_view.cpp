#include "ui/shared/chart_view.hpp"

#include <QToolTip>

#include "ui/shared/commands.hpp"
#include "ui/shared/copying.hpp"
#include "ui/shared/figure_dialog.hpp"
#include "ui/shared/labels.hpp"
#include "ui/shared/plot_style.hpp"

namespace quadlab::ui {
namespace {

void add_graph(QCustomPlot& plot, QCPLegend& legend, const ChartSeries& series) {
    const QColor colour = series.colour < 0 ? theme().text : theme().series.at(series.colour % theme().series.size());
    QCPGraph* const graph = plot.addGraph();
    graph->setName(series.name);
    // Lines without markers are told apart by their dashes.
    constexpr std::array dashes{Qt::SolidLine, Qt::DotLine, Qt::DashDotLine, Qt::DashDotDotLine};
    const Qt::PenStyle style =
        dashes.at(series.look == ChartSeries::line ? std::max(0, series.colour) % dashes.size() : 0);
    graph->setPen(QPen(colour, 1.8, series.look == ChartSeries::dashed_line ? Qt::DashLine : style));
    const double size = 0.45 * QFontMetrics(plot.font()).height();
    const QCPScatterStyle::ScatterShape shape = marker_shapes.at(std::max(0, series.colour) % marker_shapes.size());
    // A ring and a box leave a gap around the marker that they enclose.
    switch (series.look) {
        case ChartSeries::ring:
            graph->setScatterStyle({QCPScatterStyle::ssCircle, QPen(colour, 1.3), Qt::NoBrush, 2.1 * size});
            break;
        case ChartSeries::box:
            graph->setScatterStyle({QCPScatterStyle::ssSquare, QPen(colour, 1), Qt::NoBrush, 1.7 * size});
            break;
        case ChartSeries::hollow_points: graph->setScatterStyle({shape, QPen(colour, 1.2), theme().card, size}); break;
        case ChartSeries::points:
        case ChartSeries::line_and_points: graph->setScatterStyle({shape, colour, colour, size}); break;
        default: break;
    }
    if (series.look > ChartSeries::dashed_line && series.look != ChartSeries::line_and_points)
        graph->setLineStyle(QCPGraph::lsNone);
    for (const ChartPoint& point : series.data) graph->addData(point.x, point.y);
    if (std::ranges::any_of(series.data, [](const ChartPoint& point) { return point.low != point.high; })) {
        QCPErrorBars& whiskers = add_whiskers(*graph, colour);
        for (const ChartPoint& point : series.data)
            point.low == point.high ? whiskers.addData(0) : whiskers.addData(point.y - point.low, point.high - point.y);
    }
    if (series.in_legend == ChartSeries::always ||
        (series.in_legend == ChartSeries::with_points && !series.data.empty()))
        graph->addToLegend(&legend);
}

void set_scale(QCPAxis& axis, const ChartAxis& wanted) {
    const bool linear = wanted.scale == ChartAxis::linear;
    axis.setLabel(wanted.label);
    axis.setScaleType(linear ? QCPAxis::stLinear : QCPAxis::stLogarithmic);
    if (!wanted.ticks.empty()) {
        const auto names = QSharedPointer<QCPAxisTickerText>::create();
        for (const auto& [value, name] : wanted.ticks) names->addTick(value, name);
        axis.setTicker(names);
    } else if (linear && wanted.has_fractions) {
        axis.setTicker(QSharedPointer<QCPAxisTicker>::create());
    } else if (linear) {
        const auto whole_numbers = QSharedPointer<QCPAxisTickerFixed>::create();
        whole_numbers->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
        if (axis.orientation() == Qt::Horizontal) whole_numbers->setTickCount(4);
        axis.setTicker(whole_numbers);
    } else {
        const auto ticker = QSharedPointer<PrefixTicker<RatioTicker>>::create(axis);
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
        axis.setRange(range.lower / 1.4, std::max(range.upper * 1.4, range.lower * 3));
    }
}

/// Whether more series start near a horizontal guide than end near it.
bool is_crowded_on_the_left(const Chart& chart, double value, double nearness) {
    int excess = 0;
    for (const ChartSeries& series : chart.series) {
        if (series.data.size() < 2) continue;
        if (std::abs(series.data.front().y - value) < nearness) ++excess;
        if (std::abs(series.data.back().y - value) < nearness) --excess;
    }
    return excess > 0;
}

// The label stands on the side of its line that has more room, so that no edge cuts it.
void add_guide(QCustomPlot& plot, const Chart& chart, double value, bool horizontal) {
    auto* const line = new QCPItemStraightLine(&plot);
    line->setLayer("grid");
    line->setPen(QPen(theme().muted, 1, Qt::DotLine));
    line->point1->setCoords(horizontal ? QPointF(1, value) : QPointF(value, 1));
    line->point2->setCoords(horizontal ? QPointF(2, value) : QPointF(value, 2));
    auto* const text = new QCPItemText(&plot);
    text->setFont(plot.font());
    text->setColor(theme().muted);
    text->setText(QString::number(value));
    text->setPadding({3, 0, 3, 0});
    const bool is_high = value > (horizontal ? plot.yAxis : plot.xAxis)->range().center();
    const bool on_right =
        horizontal ? is_crowded_on_the_left(chart, value, 0.15 * plot.yAxis->range().size()) : is_high;
    text->setPositionAlignment((on_right ? Qt::AlignRight : Qt::AlignLeft) |
                               (horizontal && is_high ? Qt::AlignTop : Qt::AlignBottom));
    horizontal ? text->position->setTypeX(QCPItemPosition::ptAxisRectRatio)
               : text->position->setTypeY(QCPItemPosition::ptAxisRectRatio);
    text->position->setCoords(horizontal ? QPointF(on_right ? 1 : 0, value) : QPointF(value, 1));
}

void draw_chart(QCustomPlot& plot, QCPLegend& legend, const Chart& chart) {
    legend.clearItems();
    plot.clearPlottables();
    plot.clearItems();
    plot.setBackground(theme().card);
    plot.axisRect()->setMinimumMargins({4, 8, 14, 4});
    plot.plotLayout()->setRowSpacing(0);
    style_axis(*plot.xAxis, true);
    style_axis(*plot.yAxis, false);
    style_legend(legend);
    for (const ChartSeries& series : chart.series) add_graph(plot, legend, series);
    wrap_legend(legend, plot.width());
    set_scale(*plot.xAxis, chart.x);
    set_scale(*plot.yAxis, chart.y);
    plot.yAxis->setLabelPadding(4);
    for (const double guide : chart.x.guides) add_guide(plot, chart, guide, false);
    for (const double guide : chart.y.guides) add_guide(plot, chart, guide, true);
}

Table data_of(const Chart& chart) {
    Table table{.columns = {{"series"}, {"x"}, {"y"}, {"x_axis"}, {"y_axis"}, {"details"}}};
    for (const ChartSeries& series : chart.series) {
        for (const ChartPoint& point : series.data) {
            table.rows.push_back({{series.name.toStdString()},
                                  {{}, point.x},
                                  {{}, point.y},
                                  {chart.x.label.toStdString()},
                                  {chart.y.label.toStdString()},
                                  {QString(point.details).replace('\n', "; ").toStdString()}});
        }
    }
    return table;
}

}  // namespace

ChartView::ChartView(const QString& name) : plot_(new QCustomPlot), legend_(&add_legend_below(*plot_)) {
    offer_copying_picture(plot_);
    named(this, name, {});
    named(remedy_, "Fill: " + name, "Measure what this plot shows");
    setLayout(column({plot_, empty_}));
    plot_->setMinimumHeight(10 * line_height());
    plot_->setAutoAddPlottableToLegend(false);
    connect(plot_, &QCustomPlot::mouseMove, this, &ChartView::hover);
    when_restyled(this, [this] { redraw(); });
}

void ChartView::set_chart(Chart chart) {
    chart_ = std::move(chart);
    redraw();
}

Figure ChartView::figure() const {
    return {[this](QCustomPlot& plot) { draw_chart(plot, add_legend_below(plot), chart_); },
            [this] { return data_of(chart_); }};
}

QWidget* ChartView::make_figure_button() {
    figure_button_ = button("Figure…", {}, [this] { ask_to_save_figure(this, objectName(), figure()); }, "link");
    redraw();
    in_menus_as(figure_button_, objectName() + ": save a figure…");
    return named(figure_button_, "Figure: " + objectName(), "Save this plot as a figure, or its data");
}

void ChartView::redraw() {
    const bool vacant =
        std::ranges::all_of(chart_.series, [](const ChartSeries& series) { return series.data.empty(); });
    plot_->setVisible(!vacant);
    empty_->setVisible(vacant);
    vacancy_->setText(chart_.vacancy);
    remedy_->setText(chart_.remedy);
    remedy_->setVisible(!chart_.remedy.isEmpty());
    if (figure_button_ != nullptr) figure_button_->setEnabled(!vacant);
    plot_->setFont(QApplication::font());
    plot_->resize(size());
    draw_chart(*plot_, *legend_, chart_);
    lay_out(*plot_);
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
