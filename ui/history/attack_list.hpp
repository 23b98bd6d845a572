// The attacks that the database keeps.
#pragma once

#include <QWidget>

#include <filesystem>

#include "engine/report/table.hpp"
#include "ui/shared/latest_query.hpp"

class QLabel;
class QPushButton;

namespace quadlab::ui {

class ReportTable;

class AttackList : public QWidget {
    Q_OBJECT

public:
    explicit AttackList(std::filesystem::path database);

    /// Deletes an attack first, if one is given.
    void reload(std::optional<std::int64_t> unwanted = {});

signals:
    void runs_requested();

protected:
    void showEvent(QShowEvent* /*event*/) override { reload(); }

private:
    std::filesystem::path database_;
    Table table_;
    std::vector<std::int64_t> ids_;
    ReportTable* view_;
    QLabel* status_;
    QPushButton* delete_;
    LatestQuery query_;
};

}  // namespace quadlab::ui
