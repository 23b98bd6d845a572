// Bars with their names, whiskers and values, on a pair of axes. Bar i stands at the key -i.
#pragma once

#include <qcustomplot.h>

#include "ui/results/ranking.hpp"

namespace quadlab::ui {

void draw_bars(QCPAxis& keys, QCPAxis& rates, std::span<const Bar> bars);

/// The end of a rate axis from `low` that leaves room for the text after every bar.
double bars_axis_end(const QCPAxis& rates, std::span<const Bar> bars, double low);

/// A whisker from quartile to quartile for each point of `data`.
void add_whiskers(QCPAbstractPlottable& data, std::span<const bench::Summary> summaries, const QColor& colour);

}  // namespace quadlab::ui
