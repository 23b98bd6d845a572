// The look that all plots share.
#pragma once

#include <qcustomplot.h>

#include "engine/text/units.hpp"
#include "ui/shared/theme.hpp"

namespace quadlab::ui {

inline constexpr std::array marker_shapes{QCPScatterStyle::ssCircle, QCPScatterStyle::ssSquare,
                                          QCPScatterStyle::ssTriangle, QCPScatterStyle::ssDiamond,
                                          QCPScatterStyle::ssTriangleInverted};

/// Labels ticks like "20 M", or in full for a unit that has its own prefix.
template <class Ticker>
class PrefixTicker final : public Ticker {
public:
    explicit PrefixTicker(const QCPAxis& axis, bool prefixed = true) : axis_(axis), prefixed_(prefixed) {}

private:
    const QCPAxis& axis_;
    bool prefixed_;

    /// On a short horizontal axis, it leaves out the ticks whose labels would touch.
    QVector<double> createTickVector(double step, const QCPRange& range) override {
        QVector<double> ticks = Ticker::createTickVector(step, range);
        if (axis_.orientation() == Qt::Vertical || axis_.axisRect()->width() <= 0) return ticks;
        const QFontMetrics metrics(axis_.tickLabelFont());
        double free_from = -std::numeric_limits<double>::infinity();
        ticks.removeIf([&](double tick) {
            const double half = (metrics.horizontalAdvance(getTickLabel(tick, {}, {}, 0)) + metrics.height() / 2.0) / 2;
            if (!range.contains(tick)) return false;
            if (axis_.coordToPixel(tick) - half < free_from) return true;
            free_from = axis_.coordToPixel(tick) + half;
            return false;
        });
        return ticks;
    }

    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
        constexpr std::array prefixes{" p", " n", " µ", " m", "", " k", " M", " G", " T", " P"};
        std::size_t prefix = 4;
        for (; prefixed_ && std::abs(tick) >= 999.999 && prefix + 1 < prefixes.size(); ++prefix) tick /= 1000;
        const bool is_tiny = prefixed_ && tick > 0 && tick < 0.09999;
        for (; is_tiny && tick < 0.9999 && prefix > 0; --prefix) tick *= 1000;
        return QString::number(tick, 'g', 8) + prefixes.at(prefix);
    }
};

/// Over a short range, the library's logarithmic ticker crowds its ticks at the top. This one takes 1, 2 and 5.
class RatioTicker : public QCPAxisTickerLog {
protected:
    QVector<double> createTickVector(double step, const QCPRange& range) override {
        const double span = range.upper / range.lower;
        if (logBase() != 10 || range.lower <= 0 || span < 3 || span > 100)
            return QCPAxisTickerLog::createTickVector(step, range);
        QVector<double> ticks;
        const double first = std::pow(10, std::floor(std::log10(range.lower)));
        for (const double decade : {1, 10, 100, 1000}) {
            for (const double digit : {1, 2, 5}) ticks << first * decade * digit;
        }
        return ticks;
    }
};

/// The axis of keys has a line, and the axis of values has the grid.
inline void style_axis(QCPAxis& axis, bool has_keys) {
    axis.setLayer("axes");
    axis.grid()->setLayer("grid");
    axis.setBasePen(has_keys ? QPen(theme().edge) : Qt::NoPen);
    axis.setTickPen(Qt::NoPen);
    axis.setSubTicks(false);
    axis.setTickLabelFont(axis.parentPlot()->font());
    axis.setTickLabelColor(theme().muted);
    axis.setLabelFont(axis.parentPlot()->font());
    axis.setLabelColor(theme().muted);
    axis.setLabelPadding(0);
    axis.grid()->setVisible(!has_keys);
    axis.grid()->setPen(QPen(theme().line));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

inline void style_rate_axis(QCPAxis& rates, const RateUnit& unit, bool logarithmic) {
    style_axis(rates, false);
    if (logarithmic) {
        rates.setScaleType(QCPAxis::stLogarithmic);
        rates.setTicker(QSharedPointer<PrefixTicker<RatioTicker>>::create(rates, unit.takes_prefix));
    } else {
        rates.setTicker(QSharedPointer<PrefixTicker<QCPAxisTicker>>::create(rates, unit.takes_prefix));
        rates.ticker()->setTickCount(4);
    }
}

/// The shortest bar keeps some length, and the axis has room for two ticks.
inline QCPRange range_of_rates(QCPRange extent, bool logarithmic) {
    if (!logarithmic) return {0, 1.04 * extent.upper};
    const double low = extent.lower / std::max(1.6, std::pow(extent.upper / extent.lower, 0.08));
    return {low, std::max(5 * low, extent.upper * std::pow(extent.upper / low, 0.04))};
}

/// Muted text in the middle of a plot that has no rate to show.
inline void draw_vacancy(QCPAxisRect& rect, QCPAxis& rates, const RateUnit& unit) {
    rates.setTickLabels(false);
    rates.grid()->setVisible(false);
    auto* const text = new QCPItemText(rect.parentPlot());
    text->setClipAxisRect(&rect);
    text->position->setAxisRect(&rect);
    text->position->setType(QCPItemPosition::ptAxisRectRatio);
    text->position->setCoords(0.5, 0.5);
    text->setFont(rect.parentPlot()->font());
    text->setColor(theme().muted);
    text->setText(unit.kind == RateUnit::Kind::cycles ? "Only this computer's CPU has cycles"
                                                      : "No rate has been measured");
}

/// Breaks the text's lines at spaces, so that none is wider than that unless a word is.
inline QString wrapped(const QString& text, const QFont& font, int width) {
    const QFontMetrics metrics(font);
    QStringList lines;
    for (const QString& paragraph : text.split('\n')) {
        bool is_first = true;
        for (const QString& word : paragraph.split(' ')) {
            if (std::exchange(is_first, false) || metrics.horizontalAdvance(lines.back() + ' ' + word) > width) {
                lines << word;
            } else {
                lines.back() += ' ' + word;
            }
        }
    }
    return lines.join('\n');
}

/// A line below all that the plot holds, which says what the next part shows. A figure may leave it out.
inline QCPTextElement* add_heading(QCustomPlot& plot, const QString& words) {
    auto* const heading = new QCPTextElement(&plot, words, plot.font());
    heading->setObjectName("Heading");
    heading->setTextColor(theme().muted);
    heading->setTextFlags(Qt::AlignLeft | Qt::AlignVCenter);
    heading->setMargins({0, 4, 0, 2});
    // A long heading would make the whole layout wider than the plot.
    const int room = std::max(plot.width(), 200) - 4;
    heading->setText(wrapped(QFontMetrics(plot.font()).elidedText(words, Qt::ElideRight, 3 * room), plot.font(), room));
    plot.plotLayout()->addElement(plot.plotLayout()->rowCount(), 0, heading);
    return heading;
}

/// They take a pair of distances for each point of `data`.
inline QCPErrorBars& add_whiskers(QCPAbstractPlottable& data, const QColor& colour) {
    auto* const whiskers = new QCPErrorBars(data.keyAxis(), data.valueAxis());
    whiskers->setDataPlottable(&data);
    whiskers->setPen(QPen(colour));
    whiskers->setSymbolGap(0);
    whiskers->setWhiskerWidth(4);
    return *whiskers;
}

inline void style_legend(QCPLegend& legend) {
    legend.setLayer("legend");
    legend.setBorderPen(Qt::NoPen);
    legend.setBrush(Qt::NoBrush);
    legend.setFont(legend.parentPlot()->font());
    legend.setTextColor(theme().text);
    legend.setIconSize(QSize(3, 2) * QFontMetrics(legend.font()).height() / 2);
    legend.setRowSpacing(0);
    legend.setMargins({8, 2, 0, 3});
}

/// The length that a label has at the middle of its axis.
inline int room_for_label(const QCPAxis& axis) {
    const QRect inner = axis.axisRect()->rect();
    const QRect outer = axis.axisRect()->outerRect();
    const QPoint before = inner.center() - outer.topLeft();
    const QPoint after = outer.bottomRight() - inner.center();
    return 2 *
           (axis.orientation() == Qt::Horizontal ? std::min(before.x(), after.x()) : std::min(before.y(), after.y()));
}

/// Gives the axes their lengths, on which the next drawing's choice of ticks depends, and wraps their labels to fit.
inline void lay_out(QCustomPlot& plot) {
    const auto update = [&] {
        for (const auto phase :
             {QCPLayoutElement::upPreparation, QCPLayoutElement::upMargins, QCPLayoutElement::upLayout})
            plot.plotLayout()->update(phase);
    };
    plot.setViewport(plot.rect());
    update();
    // A second line on one axis shortens the other.
    for (const QCPAxis::AxisType side : {QCPAxis::atBottom, QCPAxis::atLeft, QCPAxis::atBottom}) {
        bool has_changed = false;
        for (const QCPAxisRect* rect : plot.axisRects()) {
            QCPAxis& axis = *rect->axis(side);
            const QString before = axis.label();
            const int room = std::max(room_for_label(axis), 5 * QFontMetrics(axis.labelFont()).height());
            axis.setLabel(wrapped(QString(before).replace('\n', ' '), axis.labelFont(), room));
            has_changed = has_changed || axis.label() != before;
        }
        if (has_changed) update();
    }
}

/// An empty legend below all that the plot holds.
inline QCPLegend& add_legend_below(QCustomPlot& plot) {
    // Without entries, the library's legend allows itself no width, and so none to the axes above it.
    class Legend final : public QCPLegend {
        QSize maximumOuterSizeHint() const override { return {QWIDGETSIZE_MAX, minimumOuterSizeHint().height()}; }
    };
    QCPLegend* const legend = new Legend;
    const int row = plot.plotLayout()->rowCount();
    plot.plotLayout()->addElement(row, 0, legend);
    plot.plotLayout()->setRowStretchFactor(row, 0.001);
    style_legend(*legend);
    return *legend;
}

/// Sets a legend's entries in as many columns as fit in that width. In a single column, a long name wraps.
inline void wrap_legend(QCPLegend& legend, int width) {
    for (int columns = std::max(1, legend.itemCount()); columns > 0; --columns) {
        legend.setWrap(columns);
        legend.setFillOrder(QCPLegend::foColumnsFirst);
        if (legend.minimumOuterSizeHint().width() <= width) return;
    }
    const int room = std::max(100, width - legend.iconSize().width() - legend.iconTextPadding() - 16);
    for (int i = 0; i < legend.itemCount(); ++i) {
        if (auto* const item = qobject_cast<QCPPlottableLegendItem*>(legend.item(i)))
            item->plottable()->setName(wrapped(item->plottable()->name(), legend.font(), room));
    }
}

}  // namespace quadlab::ui
