#include "ui/results/bars.hpp"

#include "ui/shared/theme.hpp"

namespace quadlab::ui {
namespace {

constexpr int value_padding = 6;

bool is_logarithmic(const QCPAxis& axis) { return axis.scaleType() == QCPAxis::stLogarithmic; }

void draw_shape(QCPAxis& keys, QCPAxis& rates, double key, const Bar& bar) {
    auto* const shape = new QCPBars(&keys, &rates);
    shape->setWidth(0.64);
    shape->setBaseValue(is_logarithmic(rates) ? 1e-18 : 0);
    shape->addData(key, bar.summary.median);
    if (bar.kind >= Bar::published) {
        shape->setPen(QPen(theme().muted));
        shape->setBrush(QBrush(theme().muted, bar.kind == Bar::published ? Qt::BDiagPattern : Qt::Dense6Pattern));
    } else {
        QColor colour = theme().series.at(bar.kind);
        if (bar.live) colour.setAlpha(110);
        shape->setPen(Qt::NoPen);
        shape->setBrush(colour);
        add_whiskers(*shape, {&bar.summary, 1}, theme().text);
    }
}

void draw_value(QCPAxis& keys, QCPAxis& rates, double key, const Bar& bar) {
    auto* const value = new QCPItemText(keys.parentPlot());
    value->setClipAxisRect(keys.axisRect());
    value->position->setAxes(&keys, &rates);
    value->position->setCoords(key, bar.summary.upper_quartile);
    if (bar.kind == Bar::absent) {
        value->position->setAxisRect(keys.axisRect());
        value->position->setTypeX(QCPItemPosition::ptAxisRectRatio);
        value->position->setTypeY(QCPItemPosition::ptPlotCoords);
        value->position->setAxes(&rates, &keys);
        value->position->setCoords(0, key);
    }
    value->setPositionAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    value->setPadding({value_padding, 0, 0, 0});
    value->setFont(keys.parentPlot()->font());
    value->setColor(bar.kind >= Bar::published ? theme().muted : theme().text);
    value->setText(bar.value);
}

}  // namespace

void draw_bars(QCPAxis& keys, QCPAxis& rates, std::span<const Bar> bars) {
    const auto names = QSharedPointer<QCPAxisTickerText>::create();
    for (std::size_t i = 0; i < bars.size(); ++i) {
        const double key = -static_cast<double>(i);
        names->addTick(key, bars[i].name);
        if (bars[i].kind != Bar::absent) draw_shape(keys, rates, key, bars[i]);
        draw_value(keys, rates, key, bars[i]);
    }
    keys.setTicker(names);
}

double bars_axis_end(const QCPAxis& rates, std::span<const Bar> bars, double low) {
    const QFontMetrics metrics(rates.parentPlot()->font());
    // Two panels share their left margin, so the names of the other may be the longer.
    int margin = rates.axisRect()->margins().left();
    for (const Bar& bar : bars) margin = std::max(margin, metrics.horizontalAdvance(bar.name) + 12);
    const double length = std::max(1, rates.parentPlot()->width() - margin - 16);
    double end = low;
    for (const Bar& bar : bars) {
        const double share = std::max(0.3, 1 - (metrics.horizontalAdvance(bar.value) + 2 * value_padding) / length);
        const double rate = bar.summary.upper_quartile;
        end = std::max(end, is_logarithmic(rates) ? low * std::pow(rate / low, 1 / share) : rate / share);
    }
    return end;
}

void add_whiskers(QCPAbstractPlottable& data, std::span<const bench::Summary> summaries, const QColor& colour) {
    auto* const whiskers = new QCPErrorBars(data.keyAxis(), data.valueAxis());
    whiskers->setDataPlottable(&data);
    whiskers->setPen(QPen(colour));
    whiskers->setSymbolGap(0);
    whiskers->setWhiskerWidth(6);
    for (const bench::Summary& summary : summaries) {
        whiskers->addData(summary.median - summary.lower_quartile, summary.upper_quartile - summary.median);
    }
}

}  // namespace quadlab::ui
