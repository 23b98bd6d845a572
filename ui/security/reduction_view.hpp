// Does term reduction pay? Its speed-up and the range of security against c, and attacks on toys with and without it.
#pragma once

#include <QWidget>

#include "ui/security/reduction_controller.hpp"

class QLabel;
class QPushButton;

namespace quadlab::ui {

class ChartView;
class ReportTable;

class ReductionView : public QWidget {
public:
    ReductionView(Worker& worker, const std::filesystem::path& database);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* make_toys();
    void redraw();

    Worker& worker_;
    ReductionController controller_;
    ChartView* speeds_;
    ChartView* security_;
    QPushButton* measure_;
    QPushButton* attack_;
    ReportTable* toys_;
    QLabel* seen_;
    QLabel* alert_;
};

}  // namespace quadlab::ui
