// A run as ranked bars: the measured ones, each followed by its published figure where those are shown.
#pragma once

#include "ui/results/result_model.hpp"

namespace quadlab::ui {

struct Bar {
    enum Kind : std::uint8_t { cpu, gpu, peer, published, simulated, absent };

    Kind kind = cpu;
    /// In the shown unit. A published figure is its own median and quartiles. An absent bar has those of the figure
    /// that follows it.
    bench::Summary summary;
    /// On the axis, at the bar's end, and under the pointer.
    QString name, value, details;
    /// The case is still being measured.
    bool live = false;
};

/// A plot draws no more bars or lines than this, however large its run is.
inline constexpr std::size_t max_plotted = 200;

/// The fastest first, and figures without a measurement last. Only the first `max_plotted` results count.
std::vector<Bar> rank(const ResultModel& model, WorkloadKind workload);

/// What the pointer shows over a sample, over a case, and over a published row.
QString describe(const bench::Result& result, double rate);
QString describe(const bench::Result& result, const bench::Summary& summary);
QString describe(const QString& subject, const bench::PublishedRow& row);

}  // namespace quadlab::ui
