// Every figure with its unit and source, and XL's cost worked out step by step.
#pragma once

#include <QWidget>

#include "engine/security/estimate.hpp"
#include "ui/shared/latest_query.hpp"

class QComboBox;
class QLabel;

namespace quadlab::ui {

class TextTable;

class WorkingView : public QWidget {
    Q_OBJECT

public:
    WorkingView();

    void set_estimate(const std::optional<security::Estimate>& estimate);

private:
    void work_out();

    std::optional<security::Estimate> estimate_;
    TextTable* figures_;
    QComboBox* subject_;
    QLabel* working_;
    LatestQuery query_;
};

}  // namespace quadlab::ui
