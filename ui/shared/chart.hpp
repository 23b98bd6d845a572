// What a plot of points and lines shows, apart from how it is drawn.
#pragma once

#include <QString>

#include <map>
#include <vector>

namespace quadlab::ui {

struct ChartPoint {
    double x = 0;
    double y = 0;
    /// Shown when it is pointed at.
    QString details;
    /// The ends of a whisker, unless they are equal.
    double low = 0;
    double high = 0;
};

struct ChartSeries {
    enum Look : std::uint8_t { line, dashed_line, points, hollow_points, line_and_points, ring, box };

    QString name;
    Look look = line;
    /// An index into the theme's series, or negative for the colour of text.
    int colour = 0;
    std::vector<ChartPoint> data;
    /// A series without points is left out of the legend, unless it is there `always`, to explain others.
    enum Listing : std::uint8_t { never, with_points, always };
    Listing in_legend = with_points;
};

struct ChartAxis {
    enum Scale : std::uint8_t { linear, doubling, logarithmic };

    QString label;
    Scale scale = linear;
    /// If both bounds are zero, the axis fits the data.
    double lower = 0;
    double upper = 0;
    /// Each gets a labelled line across the plot.
    std::vector<double> guides;
    /// If there are any, the axis has these ticks alone.
    std::map<double, QString> ticks;
    /// Otherwise a linear axis has its ticks at whole numbers.
    bool has_fractions = false;
};

struct Chart {
    ChartAxis x, y;
    std::vector<ChartSeries> series;
    /// While there are no points, a sentence is shown, and a button that would bring some unless `remedy` is empty.
    QString vacancy, remedy;
};

}  // namespace quadlab::ui
