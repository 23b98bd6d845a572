// Breaks toy instances, and plots what that took beside the prediction.
#pragma once

#include <QWidget>

#include "ui/security/attack_controller.hpp"

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace quadlab::ui {

class ChartView;
class TextTable;

class AttackView : public QWidget {
    Q_OBJECT

public:
    AttackView(Worker& worker, const std::filesystem::path& database);

private:
    QWidget* make_controls();
    Parameters parameters() const;
    void attack_or_stop();
    void show_forecast();
    void show_breaks();
    void update_buttons();

    Worker& worker_;
    AttackController controller_;
    QComboBox* field_;
    QSpinBox* n_;
    QSpinBox* r_;
    QComboBox* algorithm_;
    QLineEdit* keystream_;
    QPushButton* attack_;
    QPushButton* grow_;
    QLabel* status_;
    QComboBox* measure_;
    ChartView* chart_;
    TextTable* breaks_;
};

}  // namespace quadlab::ui
