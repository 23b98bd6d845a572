// The controls that describe a benchmark.
#pragma once

#include <QWidget>

#include <map>

#include "engine/bench/published.hpp"

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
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
    bool has_quad() const { return workload().value_or(WorkloadKind::quad) == WorkloadKind::quad; }
    std::optional<bench::Axis> axis() const;
    /// Null unless the plan reruns one.
    const bench::PublishedTable* table() const { return bench::find_table(loaded_.table); }
    void choose_preset(int index);
    void tick_for_experiment();
    void choose_axis();
    /// The user has left the ready-made plan. A paper's table stays, with other ticks or another size.
    void edited();
    void refresh();
    void show_controls();
    bench::Plan read_controls() const;
    void validate();

    std::vector<bench::Plan> presets_;
    /// Supplies what has no control: the seed, the stopping rule and a paper's table.
    bench::Plan loaded_;
    bool loading_ = false;
    /// Until a control changes, the plan runs exactly as it was loaded, as it would in the CLI.
    bool untouched_ = true;
    std::optional<bench::Plan> plan_;

    QComboBox* preset_;
    QComboBox* experiment_;
    QComboBox* scheme_;
    QComboBox* field_;
    QSpinBox* n_;
    QSpinBox* r_;
    QSpinBox* reduce_;
    QComboBox* word_;
    QSpinBox* streams_;
    QSpinBox* threads_;
    QSpinBox* blocks_;
    QSpinBox* block_threads_;
    QComboBox* axis_;
    QLineEdit* values_;
    QLabel* source_;
    QCheckBox* full_size_;
    QLabel* mistake_;
    /// Each control is shown, with its caption, only where it has an effect.
    std::map<QWidget*, QLabel*> captions_;
    QCheckBox* show_all_;
    QPushButton* toggle_;
    MethodList* methods_;
};

}  // namespace quadlab::ui
