// Two runs side by side: their ratios as a plot, and every case in a table.
#pragma once

#include "engine/report/comparison.hpp"
#include "ui/history/ratio_plot.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/report_table.hpp"

namespace quadlab::ui {

class ComparisonView : public QWidget {
public:
    ComparisonView();

    void set_runs(bench::Run a, bench::Run b);
    void show_plot_alone(bool alone) { cases_->setHidden(alone); }

private:
    void refresh();

    bench::Comparison comparison_;
    QLabel* first_ = readout("Run A");
    QLabel* second_ = readout("Run B");
    QLabel* tally_ = readout("Comparison tally", "muted");
    QLabel* caveat_ = readout("Comparison caveat", "muted");
    QLabel* warnings_ = paragraph({}, "error");
    QWidget* cases_ = nullptr;
    RatioPlot* plot_ = new RatioPlot;
    QWidget* no_match_ =
        empty_state("history", "No case in common", "Cases match when their method and parameters do.");
    ReportTable* table_ = new ReportTable("Compared cases", {"id", "threads", "streams", "because", "interval"});
};

}  // namespace quadlab::ui
