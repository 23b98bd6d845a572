// The Security page's plots, as data.
#pragma once

#include "engine/report/frontier.hpp"
#include "engine/solve/attack.hpp"
#include "ui/security/attack_controller.hpp"
#include "ui/shared/chart.hpp"

namespace quadlab::ui {

enum class Cost : std::uint8_t { cipher, underlying };

/// For each of quad_fields, estimates with r = n. It takes a second or two.
using Curves = std::vector<std::vector<security::Estimate>>;
Curves estimate_curves();

Chart bits_chart(const Curves& curves, const std::optional<security::Estimate>& choice, Cost cost);

Chart trade_off_chart(const bench::Frontier& frontier);

/// These two take a sweep over term reduction.
Chart reduction_speed_chart(const bench::Run& run);
Chart reduction_security_chart(const std::vector<security::Estimate>& estimates);

QString algorithm_label(solve::Algorithm algorithm);

enum class AttackMeasure : std::uint8_t { multiplications, time, columns, degree };

/// The attacks over one field, against n.
Chart attack_chart(const std::vector<AttackCost>& breaks, Field field, AttackMeasure measure);

}  // namespace quadlab::ui
