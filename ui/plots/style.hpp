// The look that all plots share.
#pragma once

#include <qcustomplot.h>

#include "ui/widgets/theme.hpp"

namespace quadlab::ui {

inline constexpr std::array marker_shapes{QCPScatterStyle::ssCircle, QCPScatterStyle::ssSquare,
                                          QCPScatterStyle::ssTriangle, QCPScatterStyle::ssDiamond,
                                          QCPScatterStyle::ssTriangleInverted};

/// Labels ticks like "20 M".
template <class Ticker>
class PrefixTicker final : public Ticker {
    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
        constexpr std::array prefixes{"", " k", " M", " G", " T", " P"};
        std::size_t prefix = 0;
        for (; std::abs(tick) >= 999.999 && prefix + 1 < prefixes.size(); ++prefix) tick /= 1000;
        return QString::number(tick, 'g', 5) + prefixes.at(prefix);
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

}  // namespace quadlab::ui
