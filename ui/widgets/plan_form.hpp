// The controls that describe a benchmark.
#pragma once

#include <QWidget>

#include "engine/bench/plan.hpp"

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace quadlab::ui {

class MethodList;

class PlanForm : public QWidget {
    Q_OBJECT

public:
    PlanForm();

    Parameters parameters() const;
    /// Empty while the form shows a mistake.
    const std::optional<bench::Plan>& plan() const { return plan_; }
    void set_plan(const bench::Plan& plan);

    MethodList* methods() const { return methods_; }

signals:
    void changed();

private:
    void lay_out();
    void connect_controls();
    std::optional<WorkloadKind> workload() const;
    std::optional<bench::Axis> axis() const;
    /// The user has left the ready-made plan.
    void edited();
    void refresh();
    bench::Plan read_controls() const;
    void validate();

    std::vector<bench::Plan> presets_;
    /// Supplies what has no control: the seed and the stopping rule.
    bench::Plan loaded_;
    bool loading_ = false;
    std::optional<bench::Plan> plan_;

    QComboBox* preset_;
    QComboBox* experiment_;
    QComboBox* field_;
    QSpinBox* n_;
    QSpinBox* r_;
    QSpinBox* streams_;
    QSpinBox* threads_;
    QSpinBox* blocks_;
    QSpinBox* block_threads_;
    QComboBox* axis_;
    QLineEdit* values_;
    QLabel* mistake_;
    /// Shown for products alone, since nothing else uses it.
    std::vector<QWidget*> grid_row_;
    QCheckBox* show_all_;
    MethodList* methods_;
};

}  // namespace quadlab::ui
