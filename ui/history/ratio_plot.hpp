// A comparison's ratios as points with their intervals, around a line at 1.
#pragma once

#include <QWidget>

#include "engine/report/comparison.hpp"
#include "ui/shared/figure_plot.hpp"

class QCustomPlot;

namespace quadlab::ui {

class RatioPlot : public QWidget {
public:
    RatioPlot();

    void set_comparison(const bench::Comparison& comparison);
    Figure figure() const;

private:
    struct Row {
        QString name;
        bench::Match match;
    };

    void draw(QCustomPlot& plot) const;
    void redraw();

    QCustomPlot* plot_;
    std::vector<Row> rows_;
    bool is_cut_ = false;
};

}  // namespace quadlab::ui
