// The window: a side bar of pages. It takes dropped files on any page.
#pragma once

#include <QMainWindow>

#include <filesystem>

#include "ui/shared/worker.hpp"

class QButtonGroup;
class QStackedWidget;
class QToolButton;

namespace quadlab::ui {

class BenchmarkPage;
class ClassroomPage;
class FilesPage;
class HistoryPage;
class SecurityPage;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(const std::filesystem::path& database);
    ~MainWindow() override;

    /// Puts the file on the Files page, and shows that.
    void open_file(const std::filesystem::path& path);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* make_side_bar();
    void add_window_buttons(QLayout& layout);
    void show_page(QWidget* page);
    std::optional<double> wanted_enlargement() const;
    void set_dark(bool dark);
    void set_presenting(bool presenting);
    void fit_side_bar();
    void restore_settings();

    Worker worker_;
    bool may_drop_files_ = false;
    std::optional<double> enlargement_;
    QStackedWidget* pages_;
    QButtonGroup* page_buttons_;
    QWidget* side_bar_ = nullptr;
    QToolButton* present_button_ = nullptr;
    QToolButton* theme_button_ = nullptr;
    BenchmarkPage* benchmark_;
    HistoryPage* history_;
    FilesPage* files_;
    SecurityPage* security_;
    ClassroomPage* classroom_;
};

}  // namespace quadlab::ui
