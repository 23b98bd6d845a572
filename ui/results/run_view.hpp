// A run as the Benchmark and History pages both show it: a plot beside a security estimate, and a table below.
#pragma once

#include <QWidget>

#include "ui/results/result_model.hpp"

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;
class QStackedWidget;

namespace quadlab::ui {

class MethodNote;
class RatePlot;
class SecurityPanel;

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

signals:
    /// The plot wants the whole page, or no longer does.
    void enlarged(bool alone);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* make_plot_page();
    QWidget* make_security_card();
    QWidget* make_export_button();
    void run_replaced();
    void show_estimate(const std::optional<Parameters>& parameters);
    /// In a cramped window, the estimate shrinks to a line.
    void arrange();

    ResultModel& model_;
    RatePlot* plot_;
    QComboBox* style_;
    QCheckBox* logarithmic_;
    QCheckBox* published_;
    QCheckBox* recorded_;
    QPushButton* enlarge_;
    QStackedWidget* plot_or_placeholder_;
    SecurityPanel* security_;
    QWidget* security_card_ = nullptr;
    QWidget* table_card_ = nullptr;
    QLabel* security_line_;
    QLabel* security_scope_;
    QLabel* warnings_;
    MethodNote* note_;
    bool has_estimate_ = false;
};

}  // namespace quadlab::ui
