// The sortable table of a run's results, with its choice of baseline.
#pragma once

#include <QSortFilterProxyModel>
#include <QWidget>

#include "ui/models/result_model.hpp"

class QComboBox;
class QTableView;

namespace quadlab::ui {

class ResultTable : public QWidget {
    Q_OBJECT

public:
    explicit ResultTable(ResultModel& model);

signals:
    void selected(const quadlab::bench::Result& result);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void list_baselines();
    void arrange();

    ResultModel& model_;
    QSortFilterProxyModel sorted_;
    QComboBox* baseline_;
    QTableView* view_;
};

}  // namespace quadlab::ui
