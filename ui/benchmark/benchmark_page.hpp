// Choose an experiment, run it, and watch.
#pragma once

#include <QWidget>

#include "ui/benchmark/bench_controller.hpp"
#include "ui/shared/latest_query.hpp"

class QLabel;
class QProgressBar;
class QPushButton;

namespace quadlab::ui {

class ExportButton;
class PlanForm;
class RunView;

class BenchmarkPage : public QWidget {
    Q_OBJECT

public:
    BenchmarkPage(Worker& worker, const std::filesystem::path& database);

    /// Ignored while a run goes on.
    void set_plan(const bench::Plan& plan);
    /// Also starts it, unless another job runs.
    void run(const bench::Plan& plan);
    /// Empty while the form holds a mistake.
    const std::optional<bench::Plan>& plan() const;

    void focus_run_button();

signals:
    void case_ended();
    void run_ended();
    void course_requested();
    void files_requested();

private:
    QWidget* make_welcome();
    QWidget* make_controls();
    void open_plan(const std::filesystem::path& path);
    void plan_changed();
    void run_or_stop();
    void show_progress(int finished_cases, int cases);
    void show_outcome(bool complete, const QString& problem);
    void update_controls();

    Worker& worker_;
    BenchController controller_;

    PlanForm* form_;
    QLabel* status_;
    QProgressBar* progress_;
    QPushButton* run_;
    QLabel* alert_;
    RunView* view_;
    QPushButton* open_ = nullptr;
    ExportButton* save_ = nullptr;
    LatestQuery open_query_;
};

}  // namespace quadlab::ui
