// The sortable table of a run's results, with its choice of baseline.
#pragma once

#include <QSortFilterProxyModel>
#include <QWidget>

#include "ui/results/result_model.hpp"

class QComboBox;
class QTableView;

namespace quadlab::ui {

/// Keeps the rows without a rate at the end, in either order.
class RatesFirst final : public QSortFilterProxyModel {
    bool lessThan(const QModelIndex& left, const QModelIndex& right) const override;
};

class ResultTable : public QWidget {
    Q_OBJECT

public:
    explicit ResultTable(ResultModel& model);

signals:
    void selected(const quadlab::bench::Result& result);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QComboBox* add_baseline_box(WorkloadKind workload, const QString& name);
    void list_baselines();
    void announce_selection();
    void choose_columns();
    void arrange();

    ResultModel& model_;
    RatesFirst sorted_;
    std::map<WorkloadKind, QComboBox*> baselines_;
    QTableView* view_;
    QWidget* baseline_part_ = new QWidget;
};

}  // namespace quadlab::ui
