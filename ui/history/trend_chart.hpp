// Several runs in one plot: a line for each case, from the oldest run to the newest.
#pragma once

#include "engine/bench/run.hpp"
#include "ui/shared/chart.hpp"

namespace quadlab::ui {

inline constexpr std::size_t max_trend_runs = 24;

/// It draws the twelve cases that most of the runs have.
Chart trend_chart(std::span<const bench::Run> runs);

}  // namespace quadlab::ui
