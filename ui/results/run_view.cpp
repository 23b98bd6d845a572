#include "ui/results/run_view.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QKeyEvent>
#include <QSplitter>
#include <QStackedWidget>

#include "engine/bench/recorded.hpp"
#include "ui/results/method_note.hpp"
#include "ui/results/rate_plot.hpp"
#include "ui/results/result_table.hpp"
#include "ui/shared/export_button.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/preferences.hpp"
#include "ui/shared/security_panel.hpp"
#include "ui/shared/theme.hpp"

namespace quadlab::ui {

RunView::RunView(ResultModel& model, QWidget* placeholder, const QString& settings)
    : model_(model),
      plot_(new RatePlot(model)),
      style_(named(new QComboBox, "Plot style", "How to draw the results")),
      logarithmic_(named(new QCheckBox("Log"), "Log scale", "Draw rates on a logarithmic axis")),
      published_(named(new QCheckBox("Published"), "Published figures",
                       "Show the papers' figures for the same methods and parameters")),
      recorded_(named(new QCheckBox("Recorded"), "Recorded results",
                      "Show a recorded GPU's results for the cases that cannot run on this computer")),
      enlarge_(named(button({}, {}), "Enlarge plot", "Give the plot the whole window, or bring the rest back")),
      plot_or_placeholder_(new QStackedWidget),
      security_(new SecurityPanel(SecurityPanel::Detail::main_figures)),
      security_line_(
          named(label({}, "good"), "Security in brief", "An upper bound. The Security page has the details")),
      security_scope_(named(paragraph({}, "notice"), "Security scope", {})),
      warnings_(named(paragraph({}, "error"), "Scheme warnings", {})),
      note_(new MethodNote) {
    plot_or_placeholder_->addWidget(placeholder);
    plot_or_placeholder_->addWidget(make_plot_page());
    const Card plot_card = card();
    plot_card.layout->addWidget(plot_or_placeholder_, 1);
    plot_card.layout->addWidget(security_line_);
    plot_card.layout->addWidget(warnings_);
    warnings_->hide();
    security_card_ = make_security_card();

    auto* const results = new ResultTable(model);
    const Card table_card = card();
    table_card.layout->addWidget(results);
    table_card_ = table_card.frame;
    table_card_->hide();

    QWidget* const top = resizable_pair(plot_card.frame, security_card_, security_card_);
    auto* const splitter = new QSplitter(Qt::Vertical);
    splitter->setHandleWidth(gap);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(top);
    splitter->addWidget(table_card_);
    splitter->setSizes({5600, 4400});
    remember(splitter, settings + "/splitter");
    remember(style_, settings + "/plot");

    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(gap);
    layout->addWidget(splitter, 1);
    layout->addWidget(note_);

    connect(&model, &ResultModel::replaced, this, &RunView::run_replaced);
    connect(results, &ResultTable::selected, this, [this](const bench::Result& result) {
        note_->explain_result(result, model_.publication(result));
        if (result.quad) show_estimate(result.quad);
    });
}

QWidget* RunView::make_security_card() {
    const Card side = card();
    side.layout->addWidget(security_scope_);
    side.layout->addWidget(scrolling(security_));
    security_scope_->hide();
    when_restyled(this, [this, frame = side.frame] {
        frame->setFixedWidth(text_width("Time-memory-data trade-off  unknown") + 4 * gap);
        if (security_card_ != nullptr) arrange();
    });
    connect(security_, &SecurityPanel::estimated, this, [this](const std::optional<security::Estimate>& estimate) {
        security_line_->setText(estimate ? quad_label(estimate->parameters) + ": at most " +
                                               QString::number(estimate->low_end(), 'f', 1) + " bits of security"
                                         : "No security estimate");
        set_role(security_line_, estimate && estimate->low_end() >= 128 ? "good" : "error");
    });
    return side.frame;
}

QWidget* RunView::make_export_button() {
    auto* const save = new ExportButton("Export", "Save the results, the plot or a report",
                                        [this] { return to_qt(model_.run().plan.name); });
    save->offer_data([this](bench::Format format) {
        return ExportButton::whole(
            [run = model_.run(), format, view = model_.view()] { return export_runs({&run, 1}, format, view); });
    });
    save->offer_figure(plot_->figure(), [this] { return tabulate(model_.run(), model_.view()); });
    return save;
}

QWidget* RunView::make_plot_page() {
    style_->addItems({"Bars", "Samples"});
    style_->setSizeAdjustPolicy(QComboBox::AdjustToContents);

    QPushButton* const reset = named(button("Fit", {}), "Reset zoom",
                                     "Show everything. Ctrl and the wheel zoom, as do + and -, and dragging moves");
    reset->hide();
    when_restyled(enlarge_, [this] { enlarge_->setIcon(icon("enlarge", theme().text)); });
    enlarge_->setCheckable(true);
    connect(enlarge_, &QPushButton::toggled, this, [this](bool on) {
        arrange();
        emit enlarged(on);
    });
    connect(style_, &QComboBox::currentIndexChanged, plot_, [this](int index) { plot_->show_samples(index == 1); });
    connect(published_, &QCheckBox::clicked, this, [this](bool shown) {
        model_.change_view([&](bench::View& view) { view.published = shown; });
        if (shown && !model_.has_publications())
            show_text(
                note_,
                "No paper has a figure for these methods and parameters. The plans that are named after a paper do.");
    });
    recorded_->setChecked(model_.view().recorded);
    connect(recorded_, &QCheckBox::toggled, this,
            [this](bool shown) { model_.change_view([&](bench::View& view) { view.recorded = shown; }); });
    for (const auto signal : {&ResultModel::replaced, &ResultModel::changed})
        connect(&model_, signal, this, [this] { recorded_->setVisible(has_recordings(model_.run())); });
    connect(logarithmic_, &QCheckBox::toggled, plot_, &RatePlot::set_logarithmic);
    connect(reset, &QPushButton::clicked, plot_, &RatePlot::reset_zoom);
    connect(plot_, &RatePlot::zoom_changed, reset, &QPushButton::setVisible);

    auto* const page = new QWidget;
    auto* const layout = new QVBoxLayout(page);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(
        row({style_, logarithmic_, published_, recorded_, nullptr, reset, enlarge_, make_export_button()}));
    layout->addWidget(plot_, 1);
    return page;
}

void RunView::run_replaced() {
    const bool has_run = !model_.run().id.empty();
    plot_or_placeholder_->setCurrentIndex(has_run ? 1 : 0);
    if (!has_run) enlarge_->setChecked(false);
    note_->reset();
    show_warnings({});
    published_->setChecked(model_.shows_published());
    if (const bench::PublishedTable* const table = bench::find_table(model_.run().plan.table)) {
        note_->explain_table(*table);
        logarithmic_->setChecked(true);  // The papers' hardware is up to a thousand times slower.
    }
    // Rates far apart would lie flat on a linear axis.
    const bench::Plan& plan = model_.run().plan;
    const bool has_gpu = std::ranges::any_of(plan.methods, [](const std::string& id) { return family_of(id) != id; });
    if (has_gpu || has_workload(plan, WorkloadKind::scheme) || (plan.sweep && plan.methods.size() > 6))
        logarithmic_->setChecked(true);
    style_->setItemText(0, model_.run().plan.sweep ? "Lines" : "Bars");
    arrange();
}

void RunView::show_security(const std::vector<Parameters>& cases) {
    const bool varies = std::ranges::adjacent_find(cases, std::not_equal_to()) != cases.end();
    show_text(security_scope_, varies ? "For one case only. Select a result to see its own." : "");
    show_estimate(cases.empty() ? std::nullopt : std::optional(cases.back()));
}

void RunView::show_estimate(const std::optional<Parameters>& parameters) {
    has_estimate_ = parameters.has_value();
    if (parameters) security_->set_parameters(*parameters);
    arrange();
}

void RunView::show_warnings(const bench::Plan& plan) {
    std::vector<std::string> ids = measured_schemes(plan);
    std::ranges::copy(measured_schemes(model_.run().plan), std::back_inserter(ids));
    QStringList lines;
    for (const std::string_view line : schemes::warnings(ids)) lines << to_qt(line);
    show_text(warnings_, lines.join(' '));
}

void RunView::resizeEvent(QResizeEvent* /*event*/) { arrange(); }

void RunView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && enlarge_->isChecked()) return enlarge_->setChecked(false);
    QWidget::keyPressEvent(event);
}

void RunView::arrange() {
    const bool alone = enlarge_->isChecked();
    security_card_->setVisible(has_estimate_ && !alone && !is_cramped(this));
    security_line_->setVisible(has_estimate_ && !alone && is_cramped(this));
    if (table_card_ != nullptr) table_card_->setVisible(!alone && !model_.run().id.empty());
    note_->set_brief(is_cramped(this));
    note_->set_suppressed(alone);
}

}  // namespace quadlab::ui
