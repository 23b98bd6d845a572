// The Security page: a choice of parameters with its estimate, and tabs that plot it, work it out, and put it to the
// test.
#pragma once

#include <QSlider>
#include <QTabBar>

#include "ui/security/reduction_view.hpp"
#include "ui/security/security_controller.hpp"
#include "ui/security/system_view.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/security_panel.hpp"

namespace quadlab::ui {

class SecurityPage : public QWidget {
    Q_OBJECT

public:
    SecurityPage(Worker& worker, const std::filesystem::path& database);

    /// A result has been stored.
    void reload_rates();

    /// Turns to the Attack tab, or to the System file tab.
    void show_solver(bool for_toys);
    /// Whether a dropped file is meant for this page.
    bool shows_systems() const { return systems_->isVisible(); }
    void open_system(const std::filesystem::path& path) { systems_->open(path); }

signals:
    void plan_requested(const quadlab::bench::Plan& plan, bool start);

protected:
    void showEvent(QShowEvent* /*event*/) override { parameters_changed(); }

private:
    QWidget* make_side();
    void connect_controls();
    Parameters parameters() const;
    void set_parameters(const Parameters& parameters);
    void parameters_changed();

    Worker& worker_;
    SecurityController controller_;
    ReductionView* reduction_;
    SystemView* systems_;
    QComboBox* field_ = combo_box("Field", "QUAD's field");
    QSpinBox* n_ = spin_box("n", "Elements of state. While r equals n, it follows", 1, security::estimate_limits.max_n);
    QSlider* slider_ = named(new QSlider(Qt::Horizontal), "Slider for n", "Elements of state");
    QSpinBox* r_ = spin_box("r", "Elements of output a step", 1, security::estimate_limits.max_r);
    QSpinBox* reduce_ = spin_box("Term reduction", "Variables dropped from each polynomial", 0, 0);
    QPushButton* measure_ = button("Measure", "Benchmark these parameters on this computer, and keep the run",
                                   [this] { controller_.measure(parameters()); });
    SecurityPanel* panel_ = new SecurityPanel(SecurityPanel::Detail::every_figure);
    QLabel* alert_ = alert("Security alert");
    QTabBar* tabs_ = named(new QTabBar, "Security views", {});
    /// The n that r follows while the two are equal.
    int last_n_ = 0;
};

}  // namespace quadlab::ui
