// Every stored run, from the window and from the CLI. One selected run is shown, and two are compared.
#pragma once

#include <QWidget>

#include "ui/history/history_controller.hpp"
#include "ui/results/result_model.hpp"

class QLabel;
class QPushButton;
class QStackedWidget;

namespace quadlab::ui {

class AttackList;
class ChartView;
class ComparisonView;
class RunList;
class RunView;

class HistoryPage : public QWidget {
    Q_OBJECT

public:
    explicit HistoryPage(std::filesystem::path database);

    /// Does nothing while the page is hidden.
    void reload();
    /// Adds a file's runs, and opens the first.
    void import_file(const std::filesystem::path& path) { history_.import_file(path); }

signals:
    void plan_requested(const quadlab::bench::Plan& plan, bool start);
    void benchmark_requested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* make_import_button();
    QWidget* make_attacks_button();
    QWidget* make_empty_page();
    QWidget* make_side();
    QLayout* make_actions();
    QWidget* make_many_view();
    void follow_selection();
    void show_runs(const std::vector<bench::Run>& runs);
    void show_message(const QString& message, const char* role);

    HistoryController history_;
    ResultModel results_;
    QLabel* alert_;
    QStackedWidget* pages_;
    /// It takes the place of the pages.
    AttackList* attacks_;
    RunList* list_;
    QLabel* note_;
    QLabel* details_;
    /// The buttons that need exactly one run.
    std::vector<QPushButton*> for_one_;
    QPushButton* compare_ = nullptr;
    QPushButton* edit_ = nullptr;
    QPushButton* delete_ = nullptr;
    QStackedWidget* views_;
    RunView* run_view_;
    ComparisonView* comparison_;
    ChartView* trend_;
};

}  // namespace quadlab::ui
