// A run as the Benchmark and History pages both show it: a plot beside a security estimate, and a table below.
#pragma once

#include <QWidget>

#include "ui/models/result_model.hpp"

class QCheckBox;
class QComboBox;
class QStackedWidget;

namespace quadlab::ui {

class MethodNote;
class RatePlot;
class SecurityPanel;

class RunView : public QWidget {
    Q_OBJECT

public:
    /// `placeholder` stands in for the plot until the model has a run.
    RunView(ResultModel& model, QWidget* placeholder);

    /// Nothing hides the estimate.
    void show_security(const std::optional<Parameters>& parameters);
    MethodNote* note() const { return note_; }

signals:
    void result_selected(const quadlab::bench::Result& result);

private:
    QWidget* make_plot_page();
    void run_replaced();

    ResultModel& model_;
    RatePlot* plot_;
    QComboBox* style_;
    QCheckBox* logarithmic_;
    QCheckBox* published_;
    QStackedWidget* plot_or_placeholder_;
    SecurityPanel* security_;
    QWidget* security_card_ = nullptr;
    QWidget* table_card_ = nullptr;
    MethodNote* note_;
};

}  // namespace quadlab::ui
