// The window: a menu bar, and a side bar of pages. It takes dropped files on any page.
#pragma once

#include <QButtonGroup>
#include <QMainWindow>
#include <QToolButton>

#include <filesystem>

#include "ui/benchmark/benchmark_page.hpp"
#include "ui/classroom/classroom_page.hpp"
#include "ui/files/files_page.hpp"
#include "ui/history/history_page.hpp"
#include "ui/security/security_page.hpp"
#include "ui/shared/system_theme.hpp"

namespace quadlab::ui {

class MainWindow : public QMainWindow {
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
    void connect_pages();
    void make_menus();
    void make_file_menu();
    void make_edit_menu();
    QAction* add_command(QMenu* menu, const QString& text, const QKeySequence& keys,
                         const std::function<void()>& command);
    void follow_theme_choice();
    void show_page(QWidget* page);
    std::optional<double> wanted_enlargement() const;
    void set_dark(bool dark);
    void set_presenting(bool presenting);
    void fit_side_bar();
    void restore_settings();

    SystemTheme system_theme_;
    Worker worker_;
    bool may_drop_files_ = false;
    std::optional<double> enlargement_;
    QStackedWidget* pages_ = new QStackedWidget;
    QButtonGroup* page_buttons_ = new QButtonGroup(this);
    QFrame* side_bar_ = new QFrame;
    QToolButton* present_button_ = nullptr;
    QToolButton* theme_button_ = nullptr;
    QToolButton* help_button_ = nullptr;
    BenchmarkPage* benchmark_;
    HistoryPage* history_;
    FilesPage* files_ = new FilesPage(worker_);
    SecurityPage* security_;
    ClassroomPage* classroom_;
};

}  // namespace quadlab::ui
