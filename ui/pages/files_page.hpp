// Drop files, give a secret, and press one button.
#pragma once

#include <QWidget>

#include "ui/controllers/file_controller.hpp"

class QComboBox;
class QProgressBar;
class QPushButton;
class QStackedWidget;
class QTableView;

namespace quadlab::ui {

class SecretForm;
class SuiteBox;

class FilesPage : public QWidget {
    Q_OBJECT

public:
    explicit FilesPage(Worker& worker);

    void add_file(const std::filesystem::path& path);
    bool is_working() const { return controller_.is_running(); }

private:
    QWidget* make_drop_zone() const;
    QWidget* make_queue();
    QWidget* make_settings();
    QWidget* make_advanced();
    void pick_files();
    void start(bool allow_weak);
    DeviceChoice chosen_device() const;
    void update_rates();
    void update_controls();

    Worker& worker_;
    FileController controller_;
    QStackedWidget* queue_or_drop_zone_;
    QTableView* table_;
    QPushButton* remove_;
    QPushButton* clear_;
    QProgressBar* progress_;
    SecretForm* secret_;
    SuiteBox* suite_;
    QComboBox* device_;
    QPushButton* start_;
};

}  // namespace quadlab::ui
