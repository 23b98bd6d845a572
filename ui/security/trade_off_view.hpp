// Bits against n, speed against security, and the fastest parameters for a level.
#pragma once

#include "ui/security/security_controller.hpp"
#include "ui/shared/chart_view.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/report_table.hpp"

namespace quadlab::ui {

class TradeOffView : public QWidget {
    Q_OBJECT

public:
    TradeOffView(Worker& worker, SecurityController& controller);

    void set_choice(const std::optional<security::Estimate>& choice);

signals:
    void parameters_chosen(const quadlab::Parameters& parameters);

protected:
    void showEvent(QShowEvent* /*event*/) override { controller_.refresh(); }

private:
    QWidget* make_finder();
    void find_or_stop();
    void take_level();
    void redraw();
    void show_state();

    Worker& worker_;
    SecurityController& controller_;
    std::optional<security::Estimate> choice_;
    QComboBox* cost_ =
        combo_box("Plotted cost", "Attacking the cipher, or solving the problem that its proofs reduce to",
                  {"of the cipher", "of the underlying problem"});
    ChartView* bits_ = new ChartView("Bits against n");
    ChartView* speeds_ = new ChartView("Speed against security");
    QComboBox* kind_ = combo_box(
        "Kind of level", "Bits in each attack's own unit, or one of NIST's categories, which count bit operations",
        {"At least", "NIST 1", "NIST 3", "NIST 5"});
    QSpinBox* level_ = spin_box("Wanted level", "The bits of security that you want", 1, 1024);
    QPushButton* find_ = button(
        "Find the fastest", "Search every field, n and r, and measure the candidates for up to 30 s. The run is kept",
        [this] { find_or_stop(); }, "primary");
    QLabel* verdict_ = readout("Frontier verdict");
    ReportTable* found_ = new ReportTable("Fastest parameters", {"noise", "streams", "method"});
};

}  // namespace quadlab::ui
