// The Security page's estimates and measured rates, worked out in the background.
#pragma once

#include <deque>

#include "ui/benchmark/bench_controller.hpp"
#include "ui/security/security_charts.hpp"
#include "ui/shared/latest_query.hpp"

namespace quadlab::ui {

class SecurityController : public QObject {
    Q_OBJECT

public:
    SecurityController(Worker& worker, const std::filesystem::path& database);

    const Curves& curves() const { return curves_; }
    const std::vector<RatedEstimate>& rates() const { return rates_; }
    /// For each of quad_fields, the smallest parameters that reach the level.
    const std::vector<std::optional<security::Estimate>>& found() const { return found_; }

    /// Reads the rates again, and works out the curves the first time.
    void refresh();
    void find(int level);

    /// Benchmarks each in turn with its quickest methods, and keeps the runs. Only while the worker is idle.
    void measure(std::span<const Parameters> list);
    bool is_measuring() const { return bench_.is_running(); }
    void stop_measuring();

signals:
    void changed();
    /// An empty message takes back the one before.
    void troubled(const QString& message);

private:
    void measure_next();

    Worker& worker_;
    std::filesystem::path database_;
    BenchController bench_;
    std::deque<Parameters> to_measure_;
    Curves curves_;
    bool curves_asked_for_ = false;
    std::vector<RatedEstimate> rates_;
    std::vector<std::optional<security::Estimate>> found_;
    LatestQuery curves_query_, rates_query_, find_query_;
};

}  // namespace quadlab::ui
