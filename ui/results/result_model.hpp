// A run's results as a table, whose rows change while it goes on.
#pragma once

#include <QAbstractTableModel>

#include <map>

#include "engine/bench/published.hpp"

namespace quadlab::ui {

class ResultModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t {
        method,
        setting,
        streams,
        threads,
        rate,
        spread,
        published,
        published_on,
        over_published,
        speed_up,
        of_ceiling,
        kernel_rate,
        transfer_rate,
        cycles,
        tables,
        constant_time,
        checked,
        flags,
        column_count,
    };
    /// A number for the columns that show one.
    static constexpr int sort_role = Qt::UserRole;
    static constexpr int has_rate_role = Qt::UserRole + 1;

    ResultModel();

    const bench::Run& run() const { return run_; }
    bool is_live(std::size_t row) const { return live_ && run_.results.at(row).unfinished; }

    void set_run(bench::Run run);
    /// Replaces rows, or adds the next ones, by their positions. The run is live from then until end().
    void put(const std::map<std::size_t, bench::Result>& changed);
    void end(bool complete);

    /// The method that a workload's speed-ups are taken over. Empty for the first that was measured.
    void set_baseline(WorkloadKind workload, std::string method_id);

    /// Whether the papers' figures are shown beside the measured ones. A run of a paper's table turns them on.
    bool shows_published() const { return shows_published_; }
    void show_published(bool shown);
    bool has_publications() const;
    /// Empty while they are not shown.
    std::optional<bench::Publication> publication(const bench::Result& result) const;

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::optional<double> number(const bench::Result& result, Column column) const;
    std::optional<double> baseline_rate(const bench::Result& result) const;
    QString text(const bench::Result& result, Column column) const;
    void announce_all();

    bench::Run run_;
    bool live_ = false;
    bool shows_published_ = false;
    std::map<WorkloadKind, std::string> baselines_;
};

}  // namespace quadlab::ui
