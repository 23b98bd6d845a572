// Every stored run, from the window and from the CLI. One selected run is shown, two are compared, and any number
// are plotted together.
#pragma once

#include <QTabBar>
#include <QTimer>

#include "ui/history/comparison_view.hpp"
#include "ui/history/history_controller.hpp"
#include "ui/history/record_list.hpp"
#include "ui/history/run_dialogs.hpp"
#include "ui/history/run_list.hpp"
#include "ui/results/run_view.hpp"
#include "ui/shared/parts.hpp"

namespace quadlab::ui {

class HistoryPage : public QWidget {
    Q_OBJECT

public:
    explicit HistoryPage(std::filesystem::path database);

    /// Does nothing while the page is hidden.
    void reload();
    /// Adds the files' runs, and opens the first. Of several files, it selects every run.
    void import_files(const std::vector<std::filesystem::path>& paths) { history_.import_files(paths); }

    void ask_for_runs();

signals:
    void plan_requested(const quadlab::bench::Plan& plan, bool start);
    void resume_requested(const quadlab::bench::Run& run);
    /// The requested plan's run was measured on these.
    void servers_named(const QStringList& servers);
    void benchmark_requested();
    void solver_requested(bool for_toys);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* make_import_button();
    QWidget* make_attacks_button();
    QWidget* make_attacks_page();
    QWidget* make_empty_page();
    QWidget* make_side();
    QWidget* make_many_view();
    void request_plan(bool start);
    void follow_selection();
    void show_runs(const std::vector<bench::Run>& runs);
    void show_message(const QString& message, const char* role);

    HistoryController history_;
    ResultModel results_, selection_;
    QLabel* alert_ = alert("History alert");
    /// It takes the place of the pages.
    QWidget* attacks_ = nullptr;
    /// The page has just been opened, so a run that is new since the last time gets selected.
    bool follows_newest_ = true;
    RunList* list_ = new RunList;
    QLabel* note_ = readout("Run note");
    QLabel* details_ = readout("Machine and build", "muted");
    QPushButton* again_ =
        button("Run again", "Measure the same plan again, on the Benchmark page", [this] { request_plan(true); });
    QPushButton* resume_ = button("Resume", "Measure what this stopped run still lacks",
                                  [this] { emit resume_requested(results_.run()); });
    QPushButton* set_up_ = button("Set up again", "Put this run's plan on the Benchmark page, to change it",
                                  [this] { request_plan(false); });
    QPushButton* compare_ =
        button("Compare", "Compare with the last run of the same name. To choose the other, select two runs",
               [this] { list_->select_partner(results_.run()); });
    QPushButton* edit_ = button("Edit…", "Name this run, or keep a note with it (F2)",
                                [this] { ask_to_annotate(this, history_, results_.run()); });
    QPushButton* delete_ = button("Delete…", "Delete the selected runs", [this] {
        ask_to_delete(this, history_, list_->selected(), results_.run().plan.name);
    });
    RunView* run_view_ =
        new RunView(results_, empty_state("history", "Select a run", "Its plot and results appear here."), "history");
    ComparisonView* comparison_ = new ComparisonView;
    QTabBar* pair_ = named(new QTabBar, "Two runs", "How to show the two runs");
    QStackedWidget* views_ = stack({run_view_, comparison_, make_many_view()});
    QStackedWidget* pages_ = stack({make_empty_page()});
    /// Hides a notice after a while.
    QTimer fading_;
};

}  // namespace quadlab::ui
