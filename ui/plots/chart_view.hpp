// Draws a Chart.
#pragma once

#include <QWidget>

#include "ui/models/chart.hpp"

class QCustomPlot;

namespace quadlab::ui {

class ChartView : public QWidget {
    Q_OBJECT

public:
    explicit ChartView(const QString& name);

    const Chart& chart() const { return chart_; }
    void set_chart(Chart chart);

protected:
    void changeEvent(QEvent* event) override;

private:
    void redraw();
    void hover(const QMouseEvent* event);

    QCustomPlot* plot_;
    Chart chart_;
};

}  // namespace quadlab::ui
