// Draws a Chart.
#pragma once

#include <QWidget>

#include "ui/shared/chart.hpp"

class QCustomPlot;
class QLabel;

namespace quadlab::ui {

class ChartView : public QWidget {
    Q_OBJECT

public:
    explicit ChartView(const QString& name);

    const Chart& chart() const { return chart_; }
    void set_chart(Chart chart);

private:
    void redraw();
    void hover(const QMouseEvent* event);

    QCustomPlot* plot_;
    QLabel* vacancy_;
    Chart chart_;
};

}  // namespace quadlab::ui
