// The sortable table of a run's results, with its choice of baseline.
#pragma once

#include "ui/results/result_model.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/report_table.hpp"

namespace quadlab::ui {

class ResultTable : public QWidget {
    Q_OBJECT

public:
    explicit ResultTable(ResultModel& model);

    /// The positions of the results, in the order in which the user has sorted them.
    std::vector<std::size_t> order() const;

signals:
    void selected(const quadlab::bench::Result& result);

private:
    QWidget* make_column_button();
    void list_baselines();
    /// Adds the methods of that workload as a group of choices.
    void add_baselines(QMenu& menu, WorkloadKind workload);
    void take_baselines();
    void announce_selection();
    void refresh();

    ResultModel& model_;
    QPushButton* baseline_ = button("Baseline", "Choose the method that speed-ups are taken over");
    ReportTable* table_ = new ReportTable("Results");
    /// The position in the run of each row's result.
    std::vector<std::size_t> positions_;
    /// Those of the columns that are shown.
    std::vector<std::string_view> shown_ids_;
    bool was_live_ = false;
};

}  // namespace quadlab::ui
