// A run as the Benchmark and History pages both show it: a plot beside a security estimate, and a table below.
#pragma once

#include "ui/results/axes_bar.hpp"
#include "ui/results/method_note.hpp"
#include "ui/results/rate_plot.hpp"
#include "ui/results/result_table.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/security_panel.hpp"

namespace quadlab::ui {

class RunView : public QWidget {
    Q_OBJECT

public:
    /// `placeholder` stands in for the plot until the model has a run. The layout is remembered under `settings`.
    RunView(ResultModel& model, QWidget* placeholder, const QString& settings);

    /// Shows the estimate for the last of these, until a row is selected. None hides it.
    void show_security(const std::vector<Parameters>& cases);
    /// What is known against the schemes of a plan, and of the run that is shown.
    void show_warnings(const bench::Plan& plan);
    MethodNote* note() const { return note_; }
    /// Ends the enlargement of the plot.
    void show_everything() { enlarge_->setChecked(false); }

signals:
    /// The plot wants the whole page, or no longer does.
    void enlarged(bool alone);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* make_plot_page();
    QWidget* make_export_button();
    void run_replaced();
    void show_style();
    void show_estimate(const std::optional<Parameters>& parameters);
    /// In a cramped window, the estimate shrinks to a line.
    void arrange();

    ResultModel& model_;
    RatePlot* plot_ = new RatePlot(model_);
    QComboBox* style_ = combo_box("Plot style", "How to draw the results", {"Bars", "Samples"});
    AxesBar* axes_ = new AxesBar(model_);
    QCheckBox* published_ = named(new QCheckBox("Published"), "Published figures",
                                  "Show the papers' figures for the same methods and parameters");
    QCheckBox* recorded_ = named(new QCheckBox("Recorded"), "Recorded results",
                                 "Show a recorded GPU's results for the cases that cannot run on this computer");
    QPushButton* enlarge_ =
        named(button({}, {}), "Enlarge plot", "Give the plot the whole window, or bring the rest back");
    QStackedWidget* plot_or_placeholder_;
    SecurityPanel* security_ = new SecurityPanel(SecurityPanel::Detail::main_figures);
    QLabel* security_scope_ = alert("Security scope", "notice");
    QWidget* security_card_ = card({security_scope_, scrolling(security_)});
    QLabel* security_line_ =
        named(label({}, "good"), "Security in brief", "An upper bound. The Security page has the details");
    ResultTable* table_ = new ResultTable(model_);
    /// It shares the plot's card, so that no row of the table moves when it appears.
    MethodNote* note_ = new MethodNote;
    QPushButton* close_note_ =
        named(button("✕", {}, [this] { note_->reset(); }, "link"), "Close the note", "Close the note (Esc)");
    QWidget* note_area_ = panel(row({{scrolling(note_), 1}, column({close_note_, nullptr})}, 0));
    QWidget* table_card_ = card({table_});
    QLabel* warnings_ = alert("Scheme warnings", "error");
    bool has_estimate_ = false;
};

}  // namespace quadlab::ui
