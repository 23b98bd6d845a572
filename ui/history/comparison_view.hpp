// Two runs side by side: their ratios as a plot, and every case in a table.
#pragma once

#include <QWidget>

#include "engine/report/comparison.hpp"

class QLabel;

namespace quadlab::ui {

class RatioPlot;
class ReportTable;

class ComparisonView : public QWidget {
public:
    ComparisonView();

    void set_runs(bench::Run a, bench::Run b);

private:
    QWidget* make_export_button();
    void refresh();

    bench::Comparison comparison_;
    QLabel* first_;
    QLabel* second_;
    QLabel* tally_;
    QLabel* warnings_ = nullptr;
    RatioPlot* plot_;
    QWidget* no_match_;
    ReportTable* table_;
};

}  // namespace quadlab::ui
