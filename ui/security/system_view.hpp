// A system file: its size and hardness, checking an answer, solving it, and measuring its evaluation.
#pragma once

#include "engine/bench/plan.hpp"
#include "ui/security/shape_view.hpp"
#include "ui/security/system_controller.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/report_table.hpp"

namespace quadlab::ui {

class SystemView : public QWidget {
    Q_OBJECT

public:
    SystemView(Worker& worker, const std::filesystem::path& database);

    /// Ignored while the worker is busy.
    void open(const std::filesystem::path& path);

signals:
    void plan_requested(const quadlab::bench::Plan& plan, bool start);

private:
    QWidget* make_empty_page();
    void measure();
    void ask_for_file();
    void read_file();
    void ask_for(QLineEdit* hint);
    void show_system();
    void show_shape();
    void update_buttons();

    Worker& worker_;
    SystemController controller_;
    /// The file that was last tried.
    std::filesystem::path path_;
    QComboBox* examples_ = combo_box("Example", "A small system that comes with QUAD Lab", example_names());
    QLineEdit* field_ =
        named(new QLineEdit, "System field", "For a file that names no field: a prime below 256, or such as 2^8");
    QLineEdit* generator_ =
        named(new QLineEdit, "System generator",
              "What the file calls the generator of its field, unless that is Sage's z4, z8 and so on");
    QWidget* hints_ = panel(row({label("Field", "muted"), field_, label("Generator", "muted"), generator_, nullptr}));
    QPushButton* open_ = button("Open…", "Open polynomials that are written out, or a file of the Fukuoka MQ Challenge",
                                [this] { ask_for_file(); });
    QPushButton* size_only_ =
        button("Estimate by size", "Estimate a random system from its field and size, without a file",
               [this] { show_shape(); });
    QPushButton* measure_ = named(button("Measure", {}, [this] { measure(); }), "Measure the system",
                                  "Time every suitable method on this system, one point at a time and in batches");
    ShapeView* shape_ = new ShapeView;
    QStackedWidget* pages_ = new QStackedWidget;
    QLabel* title_ = named(label("System file", "heading"), "System name", {});
    QLabel* size_ = readout("System size");
    QLabel* cheapest_ = readout("Cheapest method");
    ReportTable* figures_ = new ReportTable("Hardness");
    QLabel* caveat_ = paragraph({}, "muted");
    ReportTable* polynomials_ = new ReportTable("Polynomials");
    QLineEdit* answer_ =
        named(new QLineEdit, "Answer", "A value for each variable, in their order, or such as x1 = 5, x2 = 0");
    QPushButton* check_ = button("Check", "Check that the answer makes every polynomial zero",
                                 [this] { controller_.check(answer_->text()); });
    QPushButton* solve_ = button(
        "Solve", "Find an answer, in the way that is forecast to be the quickest",
        [this] { controller_.is_running() ? worker_.stop() : controller_.solve(); }, "primary");
    QLabel* status_ = readout("System status");
};

}  // namespace quadlab::ui
