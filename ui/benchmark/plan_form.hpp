// The controls of a PlanDraft.
#pragma once

#include <map>

#include "ui/benchmark/method_list.hpp"
#include "ui/shared/parts.hpp"

namespace quadlab::ui {

class PlanForm : public QWidget {
    Q_OBJECT

public:
    PlanForm();

    const PlanDraft& draft() const { return draft_; }
    void set_plan(const bench::Plan& plan);

    void set_computers(const Computers& computers);

    void add_file(const MethodFilePointer& file);
    void renew_file(const MethodFilePointer& file);
    void remove_file(const std::string& id);
    void untick(const std::string& id);

    MethodList* methods() const { return methods_; }

signals:
    void changed();

private:
    void lay_out();
    /// A line has two cells, each for a caption and its control. A wide control takes both.
    void place(QWidget* control, int cell, bool wide);
    void connect_controls();
    QWidget* make_control(const bench::Setting& setting);
    void make_sweep_controls();
    void list_presets();
    /// Applies the user's change to the draft, and shows the result.
    void edit(const std::function<void()>& change);
    void show_values();
    void show_methods();
    void show_controls();
    void show_remarks();

    PlanDraft draft_;
    /// The controls are following the draft, and not the user.
    bool loading_ = false;

    QComboBox* preset_ = combo_box("Plan", "A ready-made plan. Changing any control below makes it your own");
    QComboBox* experiment_ = combo_box("Experiment", "What to measure", {"Products and QUAD"});
    QComboBox* scheme_ = combo_box("Scheme", "The public-key scheme to measure");
    QLineEdit* shapes_ =
        named(new QLineEdit, "Shapes",
              "Random systems, each as its field, variables and polynomials, with semicolons between them");
    QComboBox* device_ = combo_box("Device", "The plan that you opened runs on this device alone");
    std::map<const bench::Setting*, QWidget*> controls_;
    int first_setting_line_ = 0;
    std::array<QComboBox*, bench::max_sweeps> axes_{};
    std::array<QLineEdit*, bench::max_sweeps> values_{};
    QDoubleSpinBox* seconds_ = named(new QDoubleSpinBox, "Time of a case",
                                     "The seconds of samples for each case. With auto, a noisy case gets more");
    QCheckBox* more_ = named(new QCheckBox("More"), "More settings",
                             "Streams, threads, the time of a case, and other settings that most runs leave alone");
    QLabel* source_ = alert("About the plan", "muted");
    QCheckBox* full_size_ =
        named(new QCheckBox, "Full size", "Do as much work as the paper, instead of a few short samples");
    QLabel* mistake_ = alert("Plan mistake", "error");
    /// Each control is shown, with its caption, only where it has an effect.
    std::map<QWidget*, QLabel*> captions_;
    QCheckBox* show_all_ =
        named(new QCheckBox("Show all"), "Show all methods", "List every method for this field, in the plan or not");
    QPushButton* toggle_ =
        named(button("None", {}, {}, "link"), "Tick all or none", "Tick every method in the list, or none");
    MethodList* methods_ = new MethodList;
};

}  // namespace quadlab::ui
