// Bits against n, speed against security, and the fastest parameters for a level.
#pragma once

#include <QWidget>

#include "ui/security/security_controller.hpp"

class QComboBox;
class QLabel;
class QPushButton;
class QSpinBox;

namespace quadlab::ui {

class ChartView;
class ReportTable;

class TradeOffView : public QWidget {
    Q_OBJECT

public:
    TradeOffView(Worker& worker, SecurityController& controller);

    void set_choice(const std::optional<security::Estimate>& choice);

signals:
    void parameters_chosen(const quadlab::Parameters& parameters);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* make_finder();
    void take_level();
    void redraw();
    void show_state();

    Worker& worker_;
    SecurityController& controller_;
    std::optional<security::Estimate> choice_;
    QComboBox* cost_;
    ChartView* bits_;
    ChartView* speeds_;
    QSpinBox* level_;
    QPushButton* find_;
    QLabel* verdict_;
    ReportTable* found_;
};

}  // namespace quadlab::ui
