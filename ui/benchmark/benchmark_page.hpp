// Choose an experiment, run it, and watch.
#pragma once

#include <QProgressBar>

#include "ui/benchmark/bench_controller.hpp"
#include "ui/benchmark/computer_bar.hpp"
#include "ui/benchmark/own_methods.hpp"
#include "ui/results/run_view.hpp"
#include "ui/shared/export_button.hpp"
#include "ui/shared/latest_query.hpp"
#include "ui/shared/parts.hpp"

namespace quadlab::ui {

class BenchmarkPage : public QWidget {
    Q_OBJECT

public:
    BenchmarkPage(Worker& worker, const std::filesystem::path& database);

    /// Ignored while a run goes on. The plan does not start while another job runs.
    void set_plan(const bench::Plan& plan, bool start = false);
    /// Puts a stopped run's plan in the form, and measures what the run lacks.
    void resume(const bench::Run& run);
    /// Empty while the form holds a mistake.
    const std::optional<bench::Plan>& plan() const { return form_->draft().plan(); }
    std::optional<bench::Plan> plan_to_keep() const { return form_->draft().to_keep(); }

    /// Says that the plan's earlier run used those servers.
    void recall_servers(const QStringList& servers);

    OwnMethods& own_methods() const { return *own_; }

    /// Until the user chooses something here, the page shows its welcome alone.
    void welcome();
    /// Shows the latest stored run of the form's plan, unless another is shown by then.
    void show_last_run();

    void ask_for_plan();
    void open_plan(const std::filesystem::path& path);
    /// The paths of the plan files that were last opened or saved, the latest first.
    static QStringList recent_plans();
    void save_plan() { save_->click(); }
    void focus_run_button() { run_->setFocus(); }

signals:
    void case_ended();
    void run_ended();
    void course_requested();
    void files_requested();

private:
    QWidget* make_vacancy();
    QWidget* make_welcome();
    bool is_welcoming() const { return placeholder_->currentIndex() == 1; }
    void end_welcome();
    void plan_changed();
    void run_or_stop();
    void start_run();
    void start_resumed(bench::Run run);
    void show_start();
    void detach();
    void connect_own_methods();
    void connect_servers();
    void fit_controls();
    void show_alert(const QString& words);
    void show_progress(int finished_cases, int cases);
    void show_outcome(bool complete, const QString& problem);
    void update_controls();

    Worker& worker_;
    std::filesystem::path database_;
    BenchController controller_;
    ServerController servers_;
    ComputerBar* computers_ = new ComputerBar(servers_);
    PlanForm* form_ = new PlanForm;
    OwnMethods* own_ = new OwnMethods(*form_, this);
    /// An editor has stopped the run, to start the next.
    bool is_restarting_ = false;
    /// What each server of the run is doing.
    std::map<std::string, QString> server_states_;
    QLabel* server_status_ = alert("Server states", "muted");
    QPushButton* detach_ =
        button("Detach", "Leave the servers' part of the run to go on without this window, and collect it later",
               [this] { detach(); });
    QPushButton* resume_ = button("Resume", "Go on with the stopped run, and keep what it has measured",
                                  [this] { resume(controller_.results().run()); });
    QWidget* controls_ = nullptr;
    /// The card's width without the servers' columns.
    int narrowest_ = 0;
    /// The run on the screen is the one that was started last.
    bool has_started_ = false;
    QLabel* status_ = readout("Run status", "muted");
    QProgressBar* progress_ = named(new QProgressBar, "Run progress", "Finished cases");
    QPushButton* run_ = button("Run", "Start or stop the benchmark (F5)", [this] { run_or_stop(); }, "primary");
    QLabel* alert_ = alert("Run alert");
    /// It holds only while the run goes on.
    QLabel* notice_ = alert("Run notice");
    QStackedWidget* placeholder_ = stack({make_vacancy(), make_welcome()});
    RunView* view_ = new RunView(controller_.results(), placeholder_, "benchmark");
    QPushButton* open_ = button("Open…", "Load a plan from a file", [this] { ask_for_plan(); });
    ExportButton* save_ = new ExportButton("Save…", "Save the plan as a file, which quadlab-cli bench plan also runs",
                                           [this] { return to_qt(plan().value_or(bench::Plan()).name) + " plan"; });
    LatestQuery open_query_, last_run_query_;
};

}  // namespace quadlab::ui
