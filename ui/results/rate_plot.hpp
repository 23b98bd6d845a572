// The plot of a run. It follows its model while the run goes on, with a panel for each workload.
#pragma once

#include <QTimer>
#include <QWidget>

#include "ui/results/result_model.hpp"
#include "ui/shared/figure_plot.hpp"

class QCPLegend;
class QCustomPlot;

namespace quadlab::ui {

class RatePanel;

class RatePlot : public QWidget {
    Q_OBJECT

public:
    explicit RatePlot(const ResultModel& model);
    ~RatePlot() override;

    /// Otherwise it draws lines for a sweep, and ranked bars for any other run.
    void show_samples(bool samples);
    void set_logarithmic(bool logarithmic);
    void reset_zoom();
    /// The whole plot, in the current style.
    Figure figure() const;

signals:
    void zoom_changed(bool zoomed);

protected:
    bool eventFilter(QObject* plot, QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// The plot owns the legend.
    struct Parts {
        std::vector<std::unique_ptr<RatePanel>> panels;
        QCPLegend* legend = nullptr;
    };

    Parts make_parts(QCustomPlot& plot) const;
    void draw(QCustomPlot& plot, const Parts& parts, bool fit_axes) const;
    bool take_key(int key);
    void schedule();
    void set_font(double points);
    void rebuild();
    void redraw();
    void set_zoomed(bool zoomed);
    void hover(const QMouseEvent* event);

    const ResultModel& model_;
    QCustomPlot* plot_;
    Parts parts_;
    QTimer redraw_timer_, rebuild_timer_;
    double points_ = 0;
    bool samples_ = false;
    bool logarithmic_ = false;
    bool zoomed_ = false;
};

}  // namespace quadlab::ui
