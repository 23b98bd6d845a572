// Draws a Chart.
#pragma once

#include "ui/shared/chart.hpp"
#include "ui/shared/figure_plot.hpp"
#include "ui/shared/parts.hpp"

class QCPLegend;

namespace quadlab::ui {

class ChartView : public QWidget {
    Q_OBJECT

public:
    explicit ChartView(const QString& name);

    const Chart& chart() const { return chart_; }
    void set_chart(Chart chart);
    Figure figure() const;
    /// For the heading above the chart.
    QWidget* make_figure_button();

signals:
    void remedy_requested();

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { redraw(); }

private:
    void redraw();
    void hover(const QMouseEvent* event);

    QCustomPlot* plot_;
    QCPLegend* legend_;
    QLabel* vacancy_ = paragraph({}, "muted");
    QPushButton* remedy_ = button({}, {}, [this] { emit remedy_requested(); });
    QWidget* empty_ = brief_empty_state(vacancy_, remedy_);
    QPushButton* figure_button_ = nullptr;
    Chart chart_;
};

}  // namespace quadlab::ui
