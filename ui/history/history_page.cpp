#include "ui/history/history_page.hpp"

#include <QMenu>

#include "engine/remote/resuming.hpp"
#include "engine/report/recorded.hpp"
#include "engine/store/exchange.hpp"
#include "ui/shared/commands.hpp"
#include "ui/shared/export_button.hpp"
#include "ui/shared/theme.hpp"
#include "ui/shared/unit_choice.hpp"

namespace quadlab::ui {
namespace {

constexpr std::size_t max_plotted_runs = 200;

}  // namespace

HistoryPage::HistoryPage(std::filesystem::path database) : history_(std::move(database)) {
    QWidget* const side = make_side();
    connect(run_view_, &RunView::enlarged, side, &QWidget::setHidden);
    // A projector shows the plot of several runs alone too.
    when_presenting_changes(this, [this, side] {
        const bool alone = is_presenting() && isVisible() && views_->currentWidget() != run_view_;
        comparison_->show_plot_alone(alone);
        if (alone || !is_presenting()) side->setHidden(alone);
    });
    pages_->addWidget(resizable_pair(side, panel(column({pair_, {views_, 1}}, gap / 2)), side));
    for (const char* const title : {"Case by case", "In one plot"}) pair_->addTab(title);
    pair_->setExpanding(false);
    pair_->setDrawBase(false);
    pair_->hide();
    connect(pair_, &QTabBar::currentChanged, this, [this](int tab) { views_->setCurrentIndex(1 + tab); });
    pages_->addWidget(empty_state("history", "The runs cannot be shown",
                                  "The database is left as it is. Benchmarks still run, and their results can be "
                                  "exported.\nTo keep runs in another file, start QUAD Lab with --db."));
    attacks_ = make_attacks_page();
    // Below the pages, the alert would push Delete to the place of another button.
    setLayout(padded(column({alert_, {pages_, 1}, {attacks_, 1}}, gap / 2)));
    attacks_->hide();

    // The CLI may store a run at any time.
    auto* const watch = new QTimer(this);
    watch->start(std::chrono::seconds(1));
    connect(watch, &QTimer::timeout, this, [this] {
        if (isVisible() && history_.has_changed()) reload();
    });
    connect(list_, &RunList::selection_changed, this, &HistoryPage::follow_selection);
    connect(&history_, &HistoryController::opened, this, &HistoryPage::show_runs);
    connect(&history_, &HistoryController::listed, this,
            [this](const auto& entries, const std::vector<std::string>& wanted) {
                list_->set_entries(entries, wanted, std::exchange(follows_newest_, false));
                pages_->setCurrentIndex(entries.front().recorded && list_->shown_runs() == 0 ? 0 : 1);
            });
    connect(&history_, &HistoryController::unreadable, this, [this] { pages_->setCurrentIndex(2); });
    connect(&history_, &HistoryController::troubled, this,
            [this](const QString& text) { show_message(text, "alert"); });
    connect(&history_, &HistoryController::noticed, this, [this](const QString& text) {
        show_message(text, "notice");
        fading_.start(std::chrono::seconds(6));
    });
    connect(&history_, &HistoryController::working, this,
            [this](const QString& text) { show_message(text, "notice"); });
    fading_.setSingleShot(true);
    connect(&fading_, &QTimer::timeout, alert_, &QWidget::hide);
}

void HistoryPage::ask_for_runs() {
    ask_to_open_several(this, "Import runs", "Runs (*.json)", [this](const auto& paths) { import_files(paths); });
}

QWidget* HistoryPage::make_import_button() {
    return button("Import…", "Add runs from JSON files, such as a server's or a class's. Dropping them here does too",
                  [this] { ask_for_runs(); });
}

QWidget* HistoryPage::make_attacks_button() {
    return button("Solver results", "Show the attacks on toys and the solved systems that are kept here",
                  [this] { attacks_->show(), attacks_->setFocus(), pages_->hide(); });
}

QWidget* HistoryPage::make_attacks_page() {
    QPushButton* const back = button("Back to runs", "Show the benchmarks again",
                                     [this] { pages_->show(), list_->setFocus(), attacks_->hide(); });
    QBoxLayout* const lists = column({row({back, nullptr})}, gap / 2);
    for (const store::Records kind : {store::Records::attacks, store::Records::solutions}) {
        auto* const list = new RecordList(history_.database(), kind);
        connect(list, &RecordList::solver_requested, this, &HistoryPage::solver_requested);
        lists->addWidget(list, 1);
    }
    return panel(lists);
}

QWidget* HistoryPage::make_empty_page() {
    QPushButton* const recorded = button("See recorded runs", "Open the GPU runs that ship with the program", [this] {
        list_->show_recorded();
        pages_->setCurrentIndex(1);
    });
    return card({empty_state(
        "history", "No runs yet", "Every benchmark is kept here, from this window and from quadlab-cli.",
        {button(
             "Go to Benchmark", "Open the Benchmark page", [this] { emit benchmark_requested(); }, "primary"),
         recorded, make_attacks_button(), make_import_button()})});
}

QWidget* HistoryPage::make_side() {
    for (QLabel* text : {note_, details_}) text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    bind_key(edit_, Qt::Key_F2, edit_);
    bind_key(delete_, QKeySequence::Delete, list_->focusProxy(), Qt::WidgetShortcut);
    resume_->hide();
    list_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(list_, &QWidget::customContextMenuRequested, this, [this](QPoint place) {
        auto* const menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (QPushButton* action : {again_, set_up_, compare_, edit_, delete_}) {
            add_entry_for(*menu, action);
            // The click may have selected another run, which is still being read.
            if (action != delete_) menu->actions().back()->setEnabled(list_->selected().size() == 1);
        }
        menu->popup(list_->mapToGlobal(place));
    });
    QWidget* const about = scrolling(panel(column({note_, details_, nullptr}, gap / 2)));
    QLayout* const actions = column({resume_, row({again_, set_up_}), row({compare_, edit_, delete_})}, gap / 2);
    return side_card(
        {title_bar("Runs", {make_attacks_button(), make_import_button()}), {list_, 5}, rule(), {about, 2}, actions});
}

void HistoryPage::request_plan(bool start) {
    if (results_.run().id.empty()) return;  // The first run is still being read.
    bench::Plan plan = results_.run().plan;
    plan.note.clear();
    // Only the user may send a run to a server, so such a run is set up and waits.
    QStringList servers;
    for (const auto& [host, machine] : results_.run().hosts) servers << to_qt(host);
    emit plan_requested(plan, start && servers.isEmpty());
    if (!servers.isEmpty()) emit servers_named(servers);
}

QWidget* HistoryPage::make_many_view() {
    auto* const save = new ExportButton("Export", "Save the selected runs in one file", [] { return "runs"; });
    save->offer_data([this](bench::Format format) {
        return [ids = list_->selected(), database = history_.database(), format, unit = shown_unit()](
                   const bench::Write& write, const bench::Write& notify) {
            store::export_stored(database, ids, format, {.unit = unit}, write, notify);
        };
    });
    save->offer_figure(figure_of(selection_));
    auto* const axes = new AxesBar(selection_);
    QLabel* const limit = alert("Selection limit", "muted");
    connect(&selection_, &ResultModel::replaced, this, [this, limit] {
        show_text(limit, list_->selected().size() > max_plotted_runs
                             ? QString("The plot has the newest %1 runs.").arg(max_plotted_runs)
                             : "");
    });
    return card({title_bar("The selected runs", {axes->log_y(), unit_box(), save}),
                 axes,
                 {new RatePlot(selection_), 1},
                 limit});
}

void HistoryPage::showEvent(QShowEvent* /*event*/) {
    alert_->hide();
    follows_newest_ = true;
    reload();
}

void HistoryPage::reload() {
    if (isVisible()) history_.reload();
    for (RecordList* list : attacks_->findChildren<RecordList*>()) {
        if (list->isVisible()) list->reload();
    }
}

void HistoryPage::follow_selection() {
    const std::vector<std::string> ids = list_->selected();
    delete_->setEnabled(!ids.empty() && std::ranges::none_of(ids, bench::find_recorded));
    if (list_->isAncestorOf(focusWidget()) && alert_->property("role") == "alert") alert_->hide();
    history_.open({ids.end() - static_cast<std::ptrdiff_t>(std::min(ids.size(), max_plotted_runs)), ids.end()});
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
    selection_.set_runs(runs.size() > 1 ? runs : std::vector<bench::Run>());
    pair_->setVisible(runs.size() == 2);
    views_->setCurrentIndex(runs.size() == 2 ? 1 + pair_->currentIndex() : runs.size() > 2 ? 2 : 0);

    QStringList lines;
    for (const std::string& line : describe_machines(run)) lines << (lines.isEmpty() ? capitalised(line) : to_qt(line));
    details_->setText(runs.size() == 1 ? lines.join('\n') + "\nRun " + to_qt(run.id)
                                       : "Select one run to see its note, machine and build.");
    show_text(note_, to_qt(run.plan.note));
    for (QPushButton* action : {again_, set_up_, compare_, edit_}) action->setEnabled(runs.size() == 1);
    resume_->setVisible(runs.size() == 1 && remote::why_not_resumable(run).empty());
    if (bench::find_recorded(run.id) != nullptr) edit_->setEnabled(false);
}

void HistoryPage::show_message(const QString& message, const char* role) {
    set_role(alert_, role);
    show_text(alert_, message);
    fading_.stop();
}

}  // namespace quadlab::ui
