// A system file: its size and hardness, checking an answer, and solving it.
#pragma once

#include <QWidget>

#include "ui/security/system_controller.hpp"

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QStackedWidget;

namespace quadlab::ui {

class TextTable;

class SystemView : public QWidget {
    Q_OBJECT

public:
    explicit SystemView(Worker& worker);

    /// Ignored while the worker is busy.
    void open(const std::filesystem::path& path);

private:
    QWidget* make_details();
    void ask_for_field();
    void show_system();
    void update_buttons();

    Worker& worker_;
    SystemController controller_;
    QComboBox* examples_;
    /// The file that was last tried.
    std::filesystem::path path_;
    QLineEdit* field_;
    QPushButton* open_;
    QStackedWidget* pages_;
    QLabel* title_;
    QLabel* size_;
    TextTable* figures_;
    QLabel* caveat_;
    TextTable* polynomials_;
    QLineEdit* answer_;
    QPushButton* check_;
    QPushButton* solve_;
    QLabel* status_;
};

}  // namespace quadlab::ui
