// Bits against n, speed against security, and the smallest parameters for a level.
#pragma once

#include <QWidget>

#include "ui/security/security_controller.hpp"

class QComboBox;
class QPushButton;
class QSpinBox;

namespace quadlab::ui {

class ChartView;
class TextTable;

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
    void redraw();
    void list_found();
    std::vector<Parameters> measurable() const;

    Worker& worker_;
    SecurityController& controller_;
    std::optional<security::Estimate> choice_;
    QComboBox* cost_;
    ChartView* bits_;
    ChartView* speeds_;
    QSpinBox* level_;
    QPushButton* measure_;
    TextTable* found_;
};

}  // namespace quadlab::ui
