// The Security page's plots, as data.
#pragma once

#include "engine/security/estimate.hpp"
#include "engine/solve/attack.hpp"
#include "engine/store/run_store.hpp"
#include "ui/shared/chart.hpp"

namespace quadlab::ui {

enum class Cost : std::uint8_t { cipher, underlying };

/// For each of quad_fields, estimates with r = n. It takes a second or two.
using Curves = std::vector<std::vector<security::Estimate>>;
Curves estimate_curves();

Chart bits_chart(const Curves& curves, const std::optional<security::Estimate>& choice, Cost cost);

struct RatedEstimate {
    store::BestRate measured;
    security::Estimate estimate;

    double bits() const { return estimate.low_end(); }
};

/// The estimates that nothing else matches in both speed and security, weakest first.
std::vector<RatedEstimate> best_trade_offs(std::vector<RatedEstimate> all);

Chart trade_off_chart(const std::vector<RatedEstimate>& all, const std::optional<Parameters>& choice);

enum class AttackMeasure : std::uint8_t { multiplications, time, columns, degree };

/// The attacks over one field, against n.
Chart attack_chart(const std::vector<solve::Break>& breaks, Field field, AttackMeasure measure);

}  // namespace quadlab::ui
