// The look that all plots share.
#pragma once

#include <qcustomplot.h>

#include "ui/shared/drawing.hpp"
#include "ui/shared/theme.hpp"

namespace quadlab::ui {

inline constexpr std::array marker_shapes{QCPScatterStyle::ssCircle, QCPScatterStyle::ssSquare,
                                          QCPScatterStyle::ssTriangle, QCPScatterStyle::ssDiamond,
                                          QCPScatterStyle::ssTriangleInverted};

/// Labels ticks like "20 M", or in full for a unit that has its own prefix.
template <class Ticker>
class PrefixTicker final : public Ticker {
public:
    explicit PrefixTicker(bool prefixed = true) : prefixed_(prefixed) {}

private:
    bool prefixed_;

    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
        constexpr std::array prefixes{"", " k", " M", " G", " T", " P"};
        std::size_t prefix = 0;
        for (; prefixed_ && std::abs(tick) >= 999.999 && prefix + 1 < prefixes.size(); ++prefix) tick /= 1000;
        return QString::number(tick, 'g', 8) + prefixes.at(prefix);
    }
};

/// Over a short range, the library's logarithmic ticker crowds its ticks at the top. This one takes 1, 2 and 5.
class RatioTicker : public QCPAxisTickerLog {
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

/// A plot that is not on the screen, for a picture.
inline std::shared_ptr<QCustomPlot> paper_plot() {
    auto plot = std::make_shared<QCustomPlot>();
    plot->setFont(QApplication::font());
    plot->resize(56 * QFontMetrics(plot->font()).horizontalAdvance("nn"), 30 * QFontMetrics(plot->font()).height());
    plot->setAutoAddPlottableToLegend(false);
    return plot;
}

inline Drawing drawing_of(const std::shared_ptr<QCustomPlot>& plot) {
    const QSize size = plot->size().expandedTo(plot->plotLayout()->minimumOuterSizeHint());
    return {size, [plot, size](QPaintDevice& device) {
                QCPPainter painter(&device);
                painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
                plot->toPainter(&painter, size.width(), size.height());
            }};
}

inline void style_legend(QCPLegend& legend) {
    legend.setLayer("legend");
    legend.setBorderPen(Qt::NoPen);
    legend.setBrush(Qt::NoBrush);
    legend.setFont(legend.parentPlot()->font());
    legend.setTextColor(theme().text);
    legend.setIconSize(24, 14);
    legend.setRowSpacing(2);
    legend.setMargins({8, 2, 0, 0});
}

/// An empty legend below all that the plot holds.
inline QCPLegend& add_legend_below(QCustomPlot& plot) {
    auto* const legend = new QCPLegend;
    const int row = plot.plotLayout()->rowCount();
    plot.plotLayout()->addElement(row, 0, legend);
    plot.plotLayout()->setRowStretchFactor(row, 0.001);
    style_legend(*legend);
    legend->setIconSize(QSize(3, 1) * QFontMetrics(plot.font()).height() / 2);
    legend->setRowSpacing(0);
    return *legend;
}

/// Sets a legend's entries in as many columns as fit in that width.
inline void wrap_legend(QCPLegend& legend, int width) {
    for (int columns = std::max(1, legend.itemCount()); columns > 0; --columns) {
        legend.setWrap(columns);
        legend.setFillOrder(QCPLegend::foColumnsFirst);
        if (legend.minimumOuterSizeHint().width() <= width) return;
    }
}

}  // namespace quadlab::ui
