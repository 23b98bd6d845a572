// A plot as a figure for a paper: at a size in millimetres, in a font of its own, and with its data.
#pragma once

#include "ui/shared/drawing.hpp"

class QCustomPlot;

namespace quadlab::ui {

struct Figure {
    /// Draws on a new plot, in that plot's font and size and in theme()'s colours.
    std::function<void(QCustomPlot&)> fill;
    /// If this is empty, the data is read off the plot.
    std::function<Table()> data;
};

struct FigureOptions {
    QSizeF millimetres{170, 100};
    double points = 8;
    QString title;
    bool legend = true;
    bool monochrome = false;
};

/// The drawing is taller than asked for if its rows need that.
Drawing draw_figure(const Figure& figure, const FigureOptions& options);

/// A row for each plotted value.
Table figure_data(const Figure& figure);

}  // namespace quadlab::ui
