#include "ui/results/run_view.hpp"

#include <QKeyEvent>
#include <QSettings>

#include "engine/report/recorded.hpp"
#include "engine/report/study.hpp"
#include "engine/store/exchange.hpp"
#include "ui/shared/commands.hpp"
#include "ui/shared/export_button.hpp"
#include "ui/shared/preferences.hpp"
#include "ui/shared/theme.hpp"

namespace quadlab::ui {

RunView::RunView(ResultModel& model, QWidget* placeholder, const QString& settings)
    : model_(model), plot_or_placeholder_(stack({placeholder, make_plot_page()})) {
    QWidget* const plot_card = card({{plot_or_placeholder_, 1}, note_area_, security_line_, warnings_});
    in_menus_as(close_note_, "Close the note");
    plot_or_placeholder_->setMinimumHeight(80);
    QSplitter* const splitter =
        split_pair(Qt::Vertical, resizable_pair(plot_card, security_card_, security_card_), table_card_, {6200, 3800});
    splitter->setChildrenCollapsible(false);
    remember(splitter, settings + "/splitter");
    remember(style_, settings + "/plot");
    if (const QVariant log_y = QSettings().value(settings + "/log"); log_y.isValid())
        model.prefer_log_y(log_y.toBool());
    connect(axes_->log_y(), &QCheckBox::clicked, this, [this, settings](bool ticked) {
        QSettings().setValue(settings + "/log", ticked);
        model_.prefer_log_y(ticked);
    });
    setLayout(column({splitter}));
    connect(note_, &MethodNote::changed, this, &RunView::arrange);
    // A projector shows the plot alone.
    when_presenting_changes(this, [this] {
        if (isVisible()) enlarge_->setChecked(is_presenting() && !model_.run().id.empty());
    });
    when_restyled(this, [this] {
        security_card_->setFixedWidth(text_width("Time-memory-data trade-off  unknown") + 4 * gap);
        arrange();
    });

    connect(&model, &ResultModel::replaced, this, &RunView::run_replaced);
    connect(&model, &ResultModel::changed, this, &RunView::arrange);
    connect(table_, &ResultTable::selected, this, [this](const bench::Result& result) {
        note_->explain_result(result, model_.publication(result));
        if (result.quad) show_estimate(result.quad);
    });

    connect(security_, &SecurityPanel::estimated, this, [this](const std::optional<security::Estimate>& estimate) {
        security_line_->setText(estimate ? quad_label(estimate->parameters) + ": at most " +
                                               QString::number(estimate->low_end(), 'f', 1) + " bits of security"
                                         : "No security estimate");
        set_role(security_line_, estimate && estimate->low_end() >= 128 ? "good" : "error");
    });
}

QWidget* RunView::make_export_button() {
    auto* const save = new ExportButton("Export", "Save the results, the plot or a report",
                                        [this] { return to_qt(model_.run().plan.name); });
    const auto shown_view = [this] {
        bench::View view = model_.view();
        view.order = table_->order();
        return view;
    };
    save->offer_data([this, shown_view](bench::Format format) {
        bench::Run run = model_.run();
        run.plan.figure = model_.choices();
        return ExportButton::whole([run, format, view = shown_view()] {
            if (format == bench::Format::json) store::require_importable(run);
            return export_runs({&run, 1}, format, view);
        });
    });
    save->offer_figure(figure_of(model_), [this, shown_view] { return tabulate(model_.run(), shown_view()); });
    return save;
}

QWidget* RunView::make_plot_page() {
    style_->setSizeAdjustPolicy(QComboBox::AdjustToContents);

    QPushButton* const reset = named(button("Fit", {}, [this] { plot_->reset_zoom(); }), "Reset zoom",
                                     "Show everything. Ctrl and the wheel zoom, as do + and -, and dragging moves");
    // It floats in the plot's corner, since the row of tools has no room to spare.
    reset->setParent(plot_);
    reset->hide();
    when_restyled(enlarge_, [this] { enlarge_->setIcon(icon("enlarge", theme().text)); });
    enlarge_->setCheckable(true);
    connect(enlarge_, &QPushButton::toggled, this, [this](bool on) {
        arrange();
        emit enlarged(on);
    });
    connect(style_, &QComboBox::currentIndexChanged, this, [this](int index) {
        model_.change_choices([&](bench::FigureChoices& choices) { choices.samples = index == 1; });
    });
    connect(&model_, &ResultModel::choices_changed, this, &RunView::show_style);
    QPushButton* const arrange_plot = button("Axes", "Choose the x axis, the series and the panels, and fit exponents");
    in_menus_as(arrange_plot, "Choose the axes")->setCheckable(true);
    axes_->hide();
    connect(arrange_plot, &QPushButton::toggled, axes_, &QWidget::setVisible);
    connect(published_, &QCheckBox::clicked, this, [this](bool shown) {
        model_.change_view([&](bench::View& view) { view.published = shown; });
        if (shown && !model_.has_publications())
            note_->say(
                "No paper has a figure for these methods and parameters. The plans that are named after a paper do.");
    });
    recorded_->setChecked(model_.view().recorded);
    connect(recorded_, &QCheckBox::toggled, this,
            [this](bool shown) { model_.change_view([&](bench::View& view) { view.recorded = shown; }); });
    for (const auto signal : {&ResultModel::replaced, &ResultModel::changed})
        connect(&model_, signal, this, [this] { recorded_->setVisible(has_recordings(model_.run())); });
    connect(plot_, &RatePlot::zoom_changed, reset, [this, reset](bool zoomed) {
        reset->adjustSize();
        reset->move(plot_->rect().bottomRight() - reset->rect().bottomRight() - QPoint(gap, 0));
        reset->setVisible(zoomed);
    });

    QLayout* const tools =
        row({style_, arrange_plot, axes_->log_y(), published_, recorded_, nullptr, enlarge_, make_export_button()},
            gap / 2);
    return panel(column({tools, axes_, {plot_, 1}}, 2));
}

void RunView::run_replaced() {
    const bool has_run = !model_.run().id.empty();
    plot_or_placeholder_->setCurrentIndex(has_run ? 1 : 0);
    if (!has_run) enlarge_->setChecked(false);
    note_->reset();
    show_warnings({});
    published_->setChecked(model_.shows_published());
    recorded_->setChecked(model_.view().recorded);
    if (const bench::PublishedTable* const table = table_of(model_.run().plan)) note_->explain_table(*table);
    show_style();
    arrange();
}

void RunView::show_style() {
    bench::FigureChoices choices = model_.choices();
    style_->setCurrentIndex(choices.samples ? 1 : 0);
    settle_choices(choices, model_.plotted_runs());
    style_->setItemText(0, bench::setting_of(choices.x) != nullptr ? "Lines" : "Bars");
}

void RunView::show_security(const std::vector<Parameters>& cases) {
    const bool varies = std::ranges::adjacent_find(cases, std::not_equal_to()) != cases.end();
    show_text(security_scope_, varies ? "This estimate is for the last case. Select a result to see another." : "");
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

void RunView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && enlarge_->isChecked()) return enlarge_->setChecked(false);
    if (event->key() == Qt::Key_Escape && note_area_->isVisible()) return note_->reset();
    QWidget::keyPressEvent(event);
}

void RunView::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
    // Windows may paint before Qt's queued layout has placed a part that was just shown.
    layout()->activate();
}

void RunView::arrange() {
    const bool alone = enlarge_->isChecked();
    // Each server's devices take a column of the plot.
    const int needed =
        plot_or_placeholder_->parentWidget()->minimumSizeHint().width() + gap + security_card_->minimumWidth();
    const bool is_tight = is_cramped(this) || width() <= needed || !model_.run().hosts.empty();
    security_card_->setVisible(has_estimate_ && !alone && !is_tight);
    security_line_->setVisible(has_estimate_ && !alone && is_tight);
    const bool has_run = !model_.run().id.empty();
    note_area_->setVisible(!alone && !note_->text().isEmpty());
    note_area_->setFixedHeight(std::clamp(height() / 8, 3 * line_height(), 7 * line_height()));
    table_card_->setVisible(!alone && has_run);
}

}  // namespace quadlab::ui
