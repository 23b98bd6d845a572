#include "ui/history/history_page.hpp"

#include <QStackedWidget>
#include <QTimer>

#include "engine/bench/recorded.hpp"
#include "engine/store/exchange.hpp"
#include "ui/history/attack_list.hpp"
#include "ui/history/comparison_view.hpp"
#include "ui/history/run_dialogs.hpp"
#include "ui/history/run_list.hpp"
#include "ui/history/trend_chart.hpp"
#include "ui/results/run_view.hpp"
#include "ui/shared/chart_view.hpp"
#include "ui/shared/export_button.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/unit_box.hpp"

namespace quadlab::ui {

HistoryPage::HistoryPage(std::filesystem::path database)
    : history_(std::move(database)),
      alert_(named(paragraph({}, "alert"), "History alert", {})),
      pages_(new QStackedWidget),
      attacks_(new AttackList(history_.database())),
      list_(new RunList),
      note_(named(paragraph({}), "Run note", {})),
      details_(named(paragraph({}, "muted"), "Machine and build", {})),
      views_(new QStackedWidget),
      run_view_(new RunView(results_, empty_state("history", "Select a run", "Its plot and results appear here."),
                            "history")),
      comparison_(new ComparisonView),
      trend_(new ChartView("Selected runs")) {
    for (QWidget* view : std::initializer_list<QWidget*>{run_view_, comparison_, make_many_view()})
        views_->addWidget(view);
    QWidget* const side = make_side();
    QWidget* const browser = resizable_pair(side, views_, side);
    connect(run_view_, &RunView::enlarged, side, &QWidget::setHidden);
    pages_->addWidget(make_empty_page());
    pages_->addWidget(browser);
    pages_->addWidget(empty_state("history", "The runs cannot be shown",
                                  "The database is left as it is. Benchmarks still run, and their results can be "
                                  "exported.\nTo keep runs in another file, start QUAD Lab with --db."));
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins(gap, gap, gap, gap);
    layout->addWidget(pages_, 1);
    layout->addWidget(attacks_, 1);
    layout->addWidget(alert_);
    attacks_->hide();
    connect(attacks_, &AttackList::runs_requested, this, [this] { attacks_->hide(), pages_->show(); });
    alert_->hide();

    // The CLI may store a run at any time.
    auto* const watch = new QTimer(this);
    watch->start(std::chrono::seconds(1));
    connect(watch, &QTimer::timeout, this, [this] {
        if (isVisible() && history_.has_changed()) reload();
    });
    connect(list_, &RunList::selection_changed, this, &HistoryPage::follow_selection);
    connect(list_, &RunList::delete_requested, delete_, &QPushButton::click);
    connect(&history_, &HistoryController::opened, this, &HistoryPage::show_runs);
    connect(&history_, &HistoryController::listed, this, [this](const auto& entries, const std::string& wanted) {
        list_->set_entries(entries, wanted);
        pages_->setCurrentIndex(entries.front().recorded && list_->shown_runs() == 0 ? 0 : 1);
    });
    connect(&history_, &HistoryController::unreadable, this, [this] { pages_->setCurrentIndex(2); });
    connect(&history_, &HistoryController::troubled, this,
            [this](const QString& text) { show_message(text, "alert"); });
    connect(&history_, &HistoryController::noticed, this,
            [this](const QString& text) { show_message(text, "notice"); });
}

QWidget* HistoryPage::make_import_button() {
    QPushButton* const choose = button("Import…", "Add runs from a JSON file of quadlab-cli, such as a GPU server's");
    connect(choose, &QPushButton::clicked, this, [this] {
        ask_to_open(this, "Import runs", "Runs (*.json)", [this](const auto& path) { import_file(path); });
    });
    return choose;
}

QWidget* HistoryPage::make_attacks_button() {
    QPushButton* const show = button("Attacks", "Show the attacks on toys that are kept here");
    connect(show, &QPushButton::clicked, this, [this] { attacks_->show(), attacks_->setFocus(), pages_->hide(); });
    return show;
}

QWidget* HistoryPage::make_empty_page() {
    QPushButton* const go = button("Go to Benchmark", "Open the Benchmark page", "primary");
    connect(go, &QPushButton::clicked, this, &HistoryPage::benchmark_requested);
    QPushButton* const recorded = button("See recorded runs", "Open the GPU runs that ship with the program");
    connect(recorded, &QPushButton::clicked, this, [this] {
        list_->show_recorded();
        pages_->setCurrentIndex(1);
    });
    auto* const actions = new QWidget;
    actions->setLayout(row({go, recorded, make_attacks_button(), make_import_button()}));
    const Card page = card();
    page.layout->addWidget(empty_state("history", "No runs yet",
                                       "Every benchmark is kept here, from this window and from quadlab-cli. Attacks "
                                       "on toys have a list of their own.",
                                       actions));
    return page.frame;
}

QWidget* HistoryPage::make_side() {
    auto* const about = new QWidget;
    auto* const lines = new QVBoxLayout(about);
    lines->setContentsMargins({});
    for (QLabel* text : {note_, details_}) {
        text->setTextInteractionFlags(Qt::TextSelectableByMouse);
        lines->addWidget(text);
    }
    lines->addStretch();

    const Card side = card();
    fix_side_width(side.frame);
    side.layout->addLayout(row({label("Runs", "heading"), nullptr, make_attacks_button(), make_import_button()}));
    side.layout->addWidget(list_, 5);
    side.layout->addWidget(rule());
    side.layout->addWidget(scrolling(about), 2);
    side.layout->addLayout(make_actions());
    return side.frame;
}

QLayout* HistoryPage::make_actions() {
    QPushButton* const again = button("Run again", "Run this run's plan on the Benchmark page");
    QPushButton* const set_up = button("Set up again", "Put this run's plan on the Benchmark page, to change it");
    for (const QPushButton* each : {again, set_up}) {
        connect(each, &QPushButton::clicked, this, [this, start = each == again] {
            bench::Plan plan = results_.run().plan;
            plan.note.clear();
            emit plan_requested(plan, start);
        });
    }
    compare_ = button("Compare", "Compare with the last run of the same name. To choose the other, select two runs");
    connect(compare_, &QPushButton::clicked, this, [this] {
        list_->setFocus();  // The button is about to be disabled, and would hand the focus to Delete.
        list_->select_partner();
    });
    QPushButton* const edit = edit_ = button("Edit…", "Name this run, or keep a note with it (F2)");
    edit->setShortcut(Qt::Key_F2);
    connect(edit, &QPushButton::clicked, this, [this] { ask_to_annotate(this, history_, results_.run()); });
    delete_ = button("Delete…", "Delete the selected runs");
    connect(delete_, &QPushButton::clicked, this,
            [this] { ask_to_delete(this, history_, list_->selected(), results_.run().plan.name); });
    for_one_ = {again, set_up, edit, compare_};

    auto* const layout = new QVBoxLayout;
    layout->addLayout(row({again, set_up}));
    layout->addLayout(row({compare_, edit, delete_}));
    return layout;
}

QWidget* HistoryPage::make_many_view() {
    auto* const save = new ExportButton("Export", "Save the selected runs in one file", [] { return "runs"; });
    save->offer_data([this](bench::Format format) {
        return [ids = list_->selected(), database = history_.database(), format, unit = shown_unit()](
                   const bench::Write& write, const bench::Write& notify) {
            store::export_stored(database, ids, format, {.unit = unit}, write, notify);
        };
    });
    save->offer_figure(trend_->figure());
    connect(&UnitChoice::instance(), &UnitChoice::changed, this, [this] {
        if (trend_->isVisible()) follow_selection();
    });
    const Card page = card();
    page.layout->addLayout(row({label("The selected runs", "heading"), nullptr, unit_box(), save}));
    page.layout->addWidget(trend_, 1);
    page.layout->addWidget(
        paragraph(QString("The plot has the newest %1 of them at most. Select two runs to compare them case by case.")
                      .arg(max_trend_runs),
                  "muted"));
    return page.frame;
}

void HistoryPage::showEvent(QShowEvent* /*event*/) {
    alert_->hide();
    reload();
}

void HistoryPage::reload() {
    if (isVisible()) history_.reload();
    if (attacks_->isVisible()) attacks_->reload();
}

void HistoryPage::follow_selection() {
    const std::vector<std::string> ids = list_->selected();
    delete_->setEnabled(!ids.empty() && std::ranges::none_of(ids, bench::find_recorded));
    if (list_->isAncestorOf(focusWidget()) && alert_->property("role") == "alert") alert_->hide();
    history_.open({ids.end() - static_cast<std::ptrdiff_t>(std::min(ids.size(), max_trend_runs)), ids.end()});
}

void HistoryPage::show_runs(const std::vector<bench::Run>& runs) {
    const bench::Run run = runs.size() == 1 ? runs.front() : bench::Run();
    results_.set_run(run);
    std::vector<Parameters> measured;
    for (const bench::Result& result : run.results) {
        if (result.quad && result.summary()) measured.push_back(*result.quad);
    }
    run_view_->show_security(measured);
    if (runs.size() == 2) comparison_->set_runs(runs[0], runs[1]);
    trend_->set_chart(trend_chart(runs.size() > 2 ? std::span(runs) : std::span<const bench::Run>()));
    views_->setCurrentIndex(runs.size() == 2 ? 1 : list_->selected().size() > 2 ? 2 : 0);

    QStringList lines;
    for (const std::string& line : describe(run.machine)) lines << to_qt(line);
    details_->setText(runs.size() == 1 ? lines.join('\n') + "\nRun " + to_qt(run.id)
                                       : "Select one run to see its note, machine and build.");
    show_text(note_, to_qt(run.plan.note));
    for (QPushButton* action : for_one_) action->setEnabled(runs.size() == 1);
    if (bench::find_recorded(run.id) != nullptr) edit_->setEnabled(false);
}

void HistoryPage::show_message(const QString& message, const char* role) {
    set_role(alert_, role);
    show_text(alert_, message);
    if (std::string_view(role) != "notice" || message.endsWith("…")) return;
    QTimer::singleShot(6000, alert_, [this, message] {
        if (alert_->text() == message) alert_->hide();
    });
}

}  // namespace quadlab::ui
