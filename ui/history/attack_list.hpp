// The attacks that the database keeps.
#pragma once

#include <filesystem>

#include "ui/shared/latest_query.hpp"
#include "ui/shared/parts.hpp"
#include "ui/shared/report_table.hpp"

namespace quadlab::ui {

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
    std::vector<std::int64_t> ids_;
    ReportTable* view_ = new ReportTable("Stored attacks");
    QLabel* status_ = readout("Attacks status", "muted");
    LatestQuery query_;
};

}  // namespace quadlab::ui
