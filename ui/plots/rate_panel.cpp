#include "ui/plots/rate_panel.hpp"

#include <map>

#include "engine/text/units.hpp"
#include "ui/models/labels.hpp"
#include "ui/widgets/theme.hpp"

namespace quadlab::ui {
namespace {

/// Labels ticks like "20 M", for an axis in bit/s.
template <class Ticker>
class RateTicker final : public Ticker {
    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
        constexpr std::array prefixes{"", " k", " M", " G", " T"};
        std::size_t prefix = 0;
        for (; std::abs(tick) >= 999.999 && prefix + 1 < prefixes.size(); ++prefix) tick /= 1000;
        return QString::number(tick, 'g', 5) + prefixes.at(prefix);
    }
};

QString title(const bench::Plan& plan, WorkloadKind workload) {
    if (workload == WorkloadKind::mul) return "Products over " + field_label(gf2_32) + ", in bit/s";
    const bool n_varies = plan.sweep && plan.sweep->axis == bench::Axis::n;
    return (n_varies ? "QUAD over " + field_label(plan.quad.field) : quad_label(plan.quad)) + ", in bit/s";
}

QString describe(const bench::Result& result, double rate) {
    return method_label(result) + "\n" + case_label(result) + "\n" + to_qt(format_rate(rate));
}

QString describe(const bench::Result& result, const bench::Summary& summary) {
    return describe(result, summary.median) + to_qt(" (quartiles " + format_rate(summary.lower_quartile) + " to " +
                                                    format_rate(summary.upper_quartile) + ")");
}

}  // namespace

RatePanel::RatePanel(QCustomPlot& plot, const bench::Plan& plan, WorkloadKind workload, PlotStyle style,
                     bool logarithmic)
    : plot_(plot),
      workload_(workload),
      style_(style),
      logarithmic_(logarithmic),
      rect_(new QCPAxisRect(&plot)),
      keys_(rect_->axis(style == PlotStyle::bars ? QCPAxis::atLeft : QCPAxis::atBottom)),
      rates_(rect_->axis(style == PlotStyle::bars ? QCPAxis::atBottom : QCPAxis::atLeft)) {
    QCPLayoutGrid* const grid = plot.plotLayout();
    auto* const heading = new QCPTextElement(&plot, title(plan, workload), plot.font());
    heading->setTextColor(theme().muted);
    heading->setTextFlags(Qt::AlignLeft | Qt::AlignVCenter);
    heading->setMargins({0, 4, 0, 2});
    grid->addElement(grid->rowCount(), 0, heading);
    row_ = grid->rowCount();
    grid->addElement(row_, 0, rect_);
    rect_->setMinimumMargins({4, style == PlotStyle::bars ? 0 : 8, 14, 4});
    rect_->setRangeDrag(rates_->orientation());
    rect_->setRangeZoom(rates_->orientation());
    style_axes(plan);
    if (style != PlotStyle::bars) add_legend();
}

void RatePanel::style_axes(const bench::Plan& plan) {
    for (QCPAxis* axis : {keys_, rates_}) {
        axis->setLayer("axes");
        axis->grid()->setLayer("grid");
        axis->setBasePen(axis == keys_ ? QPen(theme().edge) : Qt::NoPen);
        axis->setTickPen(Qt::NoPen);
        axis->setSubTicks(false);
        axis->setTickLabelFont(plot_.font());
        axis->setTickLabelColor(axis == keys_ && style_ == PlotStyle::bars ? theme().text : theme().muted);
        axis->setLabelFont(plot_.font());
        axis->setLabelColor(theme().muted);
        axis->setLabelPadding(0);
        axis->grid()->setVisible(axis == rates_);
        axis->grid()->setPen(QPen(theme().line));
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
    if (logarithmic_) {
        rates_->setScaleType(QCPAxis::stLogarithmic);
        rates_->setTicker(QSharedPointer<RateTicker<QCPAxisTickerLog>>::create());
    } else {
        rates_->setTicker(QSharedPointer<RateTicker<QCPAxisTicker>>::create());
        rates_->ticker()->setTickCount(4);
    }
    if (style_ == PlotStyle::samples) {
        const auto whole_numbers = QSharedPointer<QCPAxisTickerFixed>::create();
        whole_numbers->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
        keys_->setTicker(whole_numbers);
        keys_->setLabel(plan.sweep ? "sample, with a gap before each " + to_qt(to_string(plan.sweep->axis)) + " value"
                                   : "sample");
    } else if (style_ == PlotStyle::lines && plan.sweep) {
        const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
        for (const std::size_t value : plan.sweep->values)
            ticker->addTick(static_cast<double>(value), QString::number(value));
        keys_->setTicker(ticker);
        keys_->setLabel(to_qt(to_string(plan.sweep->axis)));
        if (plan.sweep->axis == bench::Axis::streams) keys_->setScaleType(QCPAxis::stLogarithmic);
    }
}

void RatePanel::add_legend() {
    legend_ = new QCPLegend;
    QCPLayoutGrid* const grid = plot_.plotLayout();
    if (style_ == PlotStyle::lines) {
        grid->addElement(row_ + 1, 0, legend_);
        grid->setRowStretchFactor(row_ + 1, 0.001);
        legend_->setFillOrder(QCPLegend::foColumnsFirst);
        legend_->setWrap(2);
    } else {
        auto* const holder = new QCPLayoutInset;
        grid->addElement(row_, 1, holder);
        grid->setColumnStretchFactor(1, 0.001);
        holder->addElement(legend_, Qt::AlignLeft | Qt::AlignTop);
        holder->setMinimumSize(23 * QFontMetrics(plot_.font()).horizontalAdvance('n'), 0);
    }
    legend_->setLayer("legend");
    legend_->setBorderPen(Qt::NoPen);
    legend_->setBrush(Qt::NoBrush);
    legend_->setFont(plot_.font());
    legend_->setTextColor(theme().text);
    legend_->setIconSize(24, 14);
    legend_->setRowSpacing(2);
    legend_->setMargins({8, 2, 0, 0});
}

void RatePanel::align_with(RatePanel& other) {
    auto* const group = new QCPMarginGroup(&plot_);
    QObject::connect(rect_, &QObject::destroyed, group, &QObject::deleteLater);
    for (QCPAxisRect* rect : {rect_, other.rect_}) rect->setMarginGroup(QCP::msLeft, group);
}

void RatePanel::draw(const ResultModel& model, bool fit_axes) {
    const bench::Run& run = model.run();
    std::vector<Entry> entries;
    for (std::size_t i = 0; i < run.results.size(); ++i) {
        const auto summary = run.results[i].summary();
        if (summary && run.results[i].workload == workload_)
            entries.push_back({&run.results[i], *summary, model.is_live(i)});
    }
    marks_.clear();
    if (legend_ != nullptr) legend_->clearItems();
    if (style_ == PlotStyle::bars) draw_bars(entries);
    if (style_ == PlotStyle::lines) draw_lines(entries, run.plan);
    if (style_ == PlotStyle::samples) draw_samples(entries);
    rates_->setTickLabels(!marks_.empty());
    rates_->grid()->setVisible(!marks_.empty());
    if (marks_.empty()) draw_vacancy();
    if (fit_axes) fit(run.plan);
}

void RatePanel::draw_vacancy() {
    auto* const text = new QCPItemText(&plot_);
    text->setClipAxisRect(rect_);
    text->position->setAxisRect(rect_);
    text->position->setType(QCPItemPosition::ptAxisRectRatio);
    text->position->setCoords(0.5, 0.5);
    text->setFont(plot_.font());
    text->setColor(theme().muted);
    text->setText("No rate yet");
}

void RatePanel::draw_bars(std::vector<Entry> entries) {
    std::ranges::sort(entries, std::greater(), [](const Entry& entry) { return entry.summary.median; });
    const auto names = QSharedPointer<QCPAxisTickerText>::create();
    for (const Entry& entry : entries) {
        const double key = -static_cast<double>(marks_.size());
        const std::optional<std::size_t> streams = entry.result->streams;
        names->addTick(key,
                       method_label(*entry.result) + (streams ? ", " + to_qt(format_count(*streams, "stream")) : ""));
        marks_.push_back({key, entry.summary.upper_quartile, describe(*entry.result, entry.summary)});

        QColor colour = theme().series.at(entry.result->device == DeviceKind::cpu ? 0 : 1);
        if (entry.live) colour.setAlpha(110);
        auto* const bar = new QCPBars(keys_, rates_);
        bar->setPen(Qt::NoPen);
        bar->setBrush(colour);
        bar->setWidth(0.64);
        bar->setBaseValue(logarithmic_ ? 1 : 0);
        bar->addData(key, entry.summary.median);
        add_error_bars(bar, {entry}, theme().text);

        auto* const value = new QCPItemText(&plot_);
        value->setClipAxisRect(rect_);
        value->position->setAxes(keys_, rates_);
        value->position->setCoords(key, entry.summary.upper_quartile);
        value->setPositionAlignment(Qt::AlignLeft | Qt::AlignVCenter);
        value->setPadding({6, 0, 0, 0});
        value->setFont(plot_.font());
        value->setColor(theme().text);
        value->setText(to_qt(format_rate(entry.summary.median)));
    }
    keys_->setTicker(names);
    const auto rows = static_cast<double>(std::max<std::size_t>(entries.size(), 4));
    keys_->setRange(0.5 - rows, 0.5);
    // Every bar gets a line of text; the plot scrolls if there is no room for that.
    rect_->setMinimumSize(0, static_cast<int>(rows) * (QFontMetrics(plot_.font()).height() + 2));
    plot_.plotLayout()->setRowStretchFactor(row_, rows + 1);
}

void RatePanel::draw_lines(const std::vector<Entry>& entries, const bench::Plan& plan) {
    for (const std::string& id : plan.methods) {
        std::vector<Entry> points = entries;
        std::erase_if(points, [&](const Entry& entry) { return entry.result->method != id; });
        if (points.empty()) continue;
        // A graph sorts its points, and the error bars must be in the same order.
        std::ranges::stable_sort(points, {}, [](const Entry& entry) { return entry.result->sweep_value; });
        QCPGraph* const graph = add_series(*points.front().result);
        for (const Entry& point : points) {
            const auto key = static_cast<double>(point.result->sweep_value.value_or(0));
            graph->addData(key, point.summary.median);
            marks_.push_back({key, point.summary.median, describe(*point.result, point.summary)});
        }
        add_error_bars(graph, points, graph->pen().color());
    }
}

void RatePanel::draw_samples(const std::vector<Entry>& entries) {
    std::map<std::string, QCPGraph*> graphs;
    for (const Entry& entry : entries) {
        QCPGraph*& graph = graphs[entry.result->method];
        if (graph == nullptr) {
            graph = add_series(*entry.result);
        } else {
            graph->addData(graph->dataCount() + 1, qQNaN());  // A gap parts the cases of a sweep.
        }
        for (const double rate : entry.result->samples) {
            const double key = graph->dataCount() + 1;
            graph->addData(key, rate);
            marks_.push_back({key, rate, describe(*entry.result, rate)});
        }
    }
}

QCPGraph* RatePanel::add_series(const bench::Result& result) {
    constexpr std::array shapes{QCPScatterStyle::ssCircle, QCPScatterStyle::ssSquare, QCPScatterStyle::ssTriangle,
                                QCPScatterStyle::ssDiamond, QCPScatterStyle::ssTriangleInverted};
    // A method looks the same in every run.
    const std::vector<std::string> ids = bench::method_ids(workload_);
    const auto index = static_cast<std::size_t>(std::ranges::find(ids, result.method) - ids.begin());
    const QColor colour = theme().series.at(index % theme().series.size());
    QCPGraph* const graph = plot_.addGraph(keys_, rates_);
    graph->setName(method_label(result));
    graph->setPen(QPen(colour, 1.6, result.device == DeviceKind::cpu ? Qt::SolidLine : Qt::DashLine));
    graph->setScatterStyle({shapes.at(index % shapes.size()), colour, colour, style_ == PlotStyle::lines ? 7.0 : 4.0});
    graph->addToLegend(legend_);
    return graph;
}

void RatePanel::add_error_bars(QCPAbstractPlottable* data, const std::vector<Entry>& entries, const QColor& colour) {
    auto* const bars = new QCPErrorBars(keys_, rates_);
    bars->setDataPlottable(data);
    bars->setPen(QPen(colour));
    bars->setSymbolGap(0);
    bars->setWhiskerWidth(6);
    for (const Entry& entry : entries) {
        const bench::Summary& summary = entry.summary;
        bars->addData(summary.median - summary.lower_quartile, summary.upper_quartile - summary.median);
    }
}

void RatePanel::fit(const bench::Plan& plan) {
    if (style_ == PlotStyle::lines && plan.sweep) {
        const auto [least, most] = std::ranges::minmax(plan.sweep->values);
        const QCPRange range(static_cast<double>(least), static_cast<double>(most));
        const double margin = std::max(0.04 * range.size(), 0.1);
        const bool is_log = keys_->scaleType() == QCPAxis::stLogarithmic;
        keys_->setRange(is_log ? range.lower / 1.3 : range.lower - margin,
                        is_log ? range.upper * 1.3 : range.upper + margin);
    }
    if (marks_.empty()) return;
    if (style_ == PlotStyle::samples) keys_->setRange(0, std::ranges::max(marks_, {}, &Mark::key).key + 1);

    // Bars need room for their labels.
    const double label = QFontMetrics(plot_.font()).horizontalAdvance("88.8 Mbit/s") + 8;
    const double length = std::max(label, plot_.width() - 3.8 * label);
    const double headroom = style_ == PlotStyle::bars ? label / length : 0.12;
    const double low = std::pow(10, std::floor(std::log10(std::ranges::min(marks_, {}, &Mark::rate).rate / 1.5)));
    const double high = std::ranges::max(marks_, {}, &Mark::rate).rate;
    rates_->setRange(logarithmic_ ? low : 0, high * (logarithmic_ ? std::pow(high / low, headroom) : 1 + headroom));
}

QString RatePanel::describe_at(QPointF position) const {
    if (!rect_->rect().contains(position.toPoint())) return {};
    const auto distance = [&](const Mark& mark) {
        const double key = keys_->coordToPixel(mark.key);
        if (style_ == PlotStyle::bars) return std::abs(key - position.y());
        return QLineF({key, rates_->coordToPixel(mark.rate)}, position).length();
    };
    const auto nearest = std::ranges::min_element(marks_, {}, distance);
    return nearest != marks_.end() && distance(*nearest) < 16 ? nearest->text : QString();
}

}  // namespace quadlab::ui
