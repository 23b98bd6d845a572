// Breaks toy instances, and plots what that took beside the prediction.
#pragma once

#include "ui/security/attack_controller.hpp"
#include "ui/shared/chart_view.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/report_table.hpp"

namespace quadlab::ui {

class AttackView : public QWidget {
public:
    AttackView(Worker& worker, const std::filesystem::path& database);

protected:
    void showEvent(QShowEvent* /*event*/) override { controller_.load(); }

private:
    QWidget* make_controls();
    Parameters parameters() const;
    void attack_or_stop();
    void show_forecast() { controller_.forecast(parameters()); }
    void show_breaks();
    void update_buttons();

    Worker& worker_;
    AttackController controller_;
    QComboBox* field_ = combo_box("Toy field", "The field of the toy to attack");
    QSpinBox* n_ = spin_box("Toy n", "Elements of state", 1, security::estimate_limits.max_n);
    QSpinBox* r_ = spin_box("Toy r", "Elements of output a step", 1, security::estimate_limits.max_n);
    QComboBox* algorithm_ =
        combo_box("Algorithm", "Wiedemann's method is the one that the estimate assumes", {"Automatic"});
    QLineEdit* keystream_ = named(new QLineEdit, "Keystream",
                                  "Keystream in hex, from the start of a step, such as that of quadlab-cli keystream "
                                  "--hex. Without one, a random key's keystream is attacked");
    QPushButton* attack_ =
        button("Attack", "Recover the state from keystream alone", [this] { attack_or_stop(); }, "primary");
    QPushButton* grow_ =
        button("Attack a series", "Attack larger and larger toys over this field, while each takes a few seconds",
               [this] { controller_.grow(parameters().field); });
    QLabel* status_ = readout("Attack status");
    QComboBox* measure_ =
        combo_box("Plotted measure", "What to plot against n", {"Multiplications", "Time", "Matrix columns", "Degree"});
    ChartView* chart_ = new ChartView("Attack plot");
    QLabel* key_ = paragraph(
        "T counts the columns, and λ the terms in a row. Wiedemann's method also has a fixed cost, which dominates the "
        "smallest toys.",
        "muted");
    ReportTable* breaks_ = new ReportTable("Attacks");
};

}  // namespace quadlab::ui
