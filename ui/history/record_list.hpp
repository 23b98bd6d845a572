// The attacks, or the solved systems, that the database keeps.
#pragma once

#include "engine/store/run_store.hpp"
#include "ui/shared/latest_query.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/report_table.hpp"

namespace quadlab::ui {

class RecordList : public QWidget {
    Q_OBJECT

public:
    RecordList(std::filesystem::path database, store::Records kind);

    void reload();

signals:
    /// The list is empty, and the user wants to fill it.
    void solver_requested(bool for_toys);

protected:
    void showEvent(QShowEvent* /*event*/) override { reload(); }

private:
    struct Words;

    const Words& words() const;
    QWidget* make_delete_button();
    void delete_record(std::int64_t id);

    std::filesystem::path database_;
    store::Records kind_;
    std::vector<std::int64_t> ids_;
    /// Its times are in UTC, for other programs.
    Table exported_;
    ReportTable* view_;
    QStackedWidget* pages_ = new QStackedWidget;
    QLabel* status_ = readout("Records status", "muted");
    /// Apart from the queries, since a newer query drops an older one.
    Errands deletions_;
    LatestQuery query_;
};

}  // namespace quadlab::ui
