// Every stored run, from the window and from the CLI.
#pragma once

#include <QWidget>

#include "ui/controllers/latest_query.hpp"
#include "ui/models/result_model.hpp"
#include "ui/models/run_list_model.hpp"

class QLabel;
class QListView;
class QStackedWidget;

namespace quadlab::ui {

class RunView;

class HistoryPage : public QWidget {
    Q_OBJECT

public:
    explicit HistoryPage(std::filesystem::path database);

    void reload();
    /// Adds a file's runs, and opens the first.
    void import_file(const std::filesystem::path& path);

signals:
    void plan_requested(const quadlab::bench::Plan& plan);
    void benchmark_requested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* make_import_button();
    QWidget* make_empty_page();
    QWidget* make_browser();
    void show_entries(const std::vector<store::RunEntry>& entries);
    void open(const std::string& id);
    void show_run(const bench::Run& run);

    std::filesystem::path database_;
    RunListModel runs_;
    ResultModel results_;
    QLabel* alert_;
    QStackedWidget* pages_;
    QListView* list_;
    QLabel* details_;
    RunView* view_;
    /// The run to open when the list next arrives.
    std::string wanted_;
    LatestQuery import_query_;
    LatestQuery list_query_;
    LatestQuery run_query_;
};

}  // namespace quadlab::ui
