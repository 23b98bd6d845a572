#include "ui/plots/rate_plot.hpp"

#include <QToolTip>
#include <qcustomplot.h>

#include "ui/models/labels.hpp"
#include "ui/plots/rate_panel.hpp"
#include "ui/widgets/parts.hpp"
#include "ui/widgets/theme.hpp"

namespace quadlab::ui {

RatePlot::RatePlot(const ResultModel& model) : model_(model), plot_(named(new QCustomPlot, "Throughput plot", {})) {
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(scrolling(plot_));
    plot_->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    plot_->setAutoAddPlottableToLegend(false);
    plot_->installEventFilter(this);
    plot_->setAttribute(Qt::WA_NoMousePropagation, false);

    // Drawing takes a core from the benchmark, so changes are gathered for a moment.
    redraw_timer_.setSingleShot(true);
    redraw_timer_.setInterval(150);
    connect(&redraw_timer_, &QTimer::timeout, this, &RatePlot::redraw);
    connect(&model, &ResultModel::modelReset, this, &RatePlot::rebuild);
    connect(&model, &ResultModel::rowsInserted, this, &RatePlot::schedule);
    connect(&model, &ResultModel::dataChanged, this, &RatePlot::schedule);
    connect(plot_, &QCustomPlot::mouseWheel, this, [this] { set_zoomed(true); });
    connect(plot_, &QCustomPlot::mouseMove, this, &RatePlot::hover);
    connect(plot_, &QCustomPlot::mouseDoubleClick, this, &RatePlot::reset_zoom);
}

RatePlot::~RatePlot() = default;

void RatePlot::show_samples(bool samples) {
    samples_ = samples;
    rebuild();
}

void RatePlot::set_logarithmic(bool logarithmic) {
    logarithmic_ = logarithmic;
    rebuild();
}

void RatePlot::reset_zoom() {
    set_zoomed(false);
    redraw();
}

void RatePlot::set_zoomed(bool zoomed) {
    zoomed_ = zoomed;
    emit zoom_changed(zoomed);
}

void RatePlot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange) rebuild();
}

// Where the plot is taller than its room, the wheel scrolls, and zooms only with Ctrl.
bool RatePlot::eventFilter(QObject* /*plot*/, QEvent* event) {
    if (event->type() != QEvent::Wheel || plot_->height() <= height()) return false;
    if (static_cast<QWheelEvent*>(event)->modifiers().testFlag(Qt::ControlModifier)) return false;
    event->ignore();
    return true;
}

void RatePlot::showEvent(QShowEvent* /*event*/) { redraw(); }
void RatePlot::resizeEvent(QResizeEvent* /*event*/) { schedule(); }

void RatePlot::schedule() {
    if (!redraw_timer_.isActive() && isVisible()) redraw_timer_.start();
}

void RatePlot::rebuild() {
    plot_->clearPlottables();
    plot_->clearItems();
    panels_.clear();
    plot_->plotLayout()->clear();
    plot_->plotLayout()->setRowSpacing(0);
    plot_->setBackground(theme().card);

    const bench::Plan& plan = model_.run().plan;
    const PlotStyle style = samples_ ? PlotStyle::samples : plan.sweep ? PlotStyle::lines : PlotStyle::bars;
    for (const WorkloadKind workload : {WorkloadKind::mul, WorkloadKind::quad}) {
        if (has_workload(plan, workload))
            panels_.push_back(std::make_unique<RatePanel>(*plot_, plan, workload, style, logarithmic_));
    }
    if (panels_.size() > 1) panels_[1]->align_with(*panels_[0]);
    reset_zoom();
}

void RatePlot::redraw() {
    plot_->clearPlottables();
    plot_->clearItems();
    for (const auto& panel : panels_) panel->draw(model_, !zoomed_);
    plot_->setMinimumHeight(plot_->plotLayout()->minimumOuterSizeHint().height());
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

void RatePlot::hover(const QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton)) set_zoomed(true);
    QString text;
    for (const auto& panel : panels_) text += panel->describe_at(event->position());
    QToolTip::showText(event->globalPosition().toPoint(), plain_tooltip(text), plot_);
}

}  // namespace quadlab::ui
