#include "ui/security/security_charts.hpp"

#include <cmath>

#include "engine/text/units.hpp"
#include "ui/shared/labels.hpp"
#include "ui/shared/unit_choice.hpp"

namespace quadlab::ui {
namespace {

using security::Estimate;

constexpr double top_bits = 280;

std::optional<ChartPoint> bits_point(const Estimate& estimate, Cost cost) {
    const std::optional<double> bits = cost == Cost::cipher ? estimate.low_end() : underlying_bits(estimate);
    if (!bits) return std::nullopt;
    const QString what =
        cost == Cost::cipher ? to_qt(estimate.attack) : "The underlying problem, no attack on the cipher";
    return ChartPoint{static_cast<double>(estimate.parameters.n), *bits,
                      QString("%1\n%2: %3 bits").arg(quad_label(estimate.parameters), what).arg(*bits, 0, 'f', 1)};
}

ChartPoint rate_point(const RatedEstimate& rated) {
    QString bits = QString::number(rated.estimate.bits, 'f', 1);
    if (rated.estimate.fewer_variables) bits = QString::number(rated.bits(), 'f', 1) + " to " + bits;
    return {rated.bits(), in_unit(rated.measured.rate),
            quad_label(rated.estimate.parameters) + "\nAt most " + bits + " bits\n" +
                to_qt(rate_text(rated.measured.rate) + " by " + rated.measured.method)};
}

/// Measured, and then predicted.
std::pair<double, double> attack_values(const solve::Break& result, AttackMeasure measure) {
    const solve::Effort& effort = result.effort;
    const solve::Strategy& strategy = result.strategy;
    switch (measure) {
        case AttackMeasure::multiplications:
            return {std::max<double>(1, static_cast<double>(effort.multiplications)),
                    std::exp2(strategy.predicted_bits)};
        case AttackMeasure::time: return {1e3 * effort.seconds, 1e3 * strategy.seconds};
        case AttackMeasure::columns: return {effort.columns, strategy.columns};
        default: return {effort.degree, strategy.degree()};
    }
}

}  // namespace

Curves estimate_curves() {
    Curves curves;
    for (const Field field : quad_fields) {
        std::vector<Estimate>& curve = curves.emplace_back();
        // Four sizes to each doubling, and two above the usual top of the plot.
        for (std::size_t n = 4; n <= security::estimate_limits.max_n;) {
            const std::size_t stride =
                std::bit_floor(n) / (curve.emplace_back(security::estimate({field, n, n})).bits > top_bits ? 2 : 4);
            n = (n / stride + 1) * stride;
        }
    }
    return curves;
}

Chart bits_chart(const Curves& curves, const std::optional<Estimate>& choice, Cost cost) {
    Chart chart{{"n = r. The large fields share one line", ChartAxis::doubling, 3.7, 600},
                {cost == Cost::cipher ? "bits of security, at most" : "bits to solve it: not the cipher's security",
                 ChartAxis::linear,
                 0,
                 top_bits,
                 {80, 128}},
                {},
                "Estimating…"};
    for (std::size_t i = 0; i < curves.size(); ++i) {
        // Over the large fields the lines coincide, so dashes let the one below show.
        const bool dashed = quad_fields.at(i) == gf2_32;
        ChartSeries series{field_label(quad_fields.at(i)), dashed ? ChartSeries::dashed_line : ChartSeries::line,
                           static_cast<int>(i)};
        for (const Estimate& estimate : curves[i]) {
            if (const auto point = bits_point(estimate, cost)) series.data.push_back(*point);
        }
        chart.series.push_back(std::move(series));
    }
    if (const auto point = choice ? bits_point(*choice, cost) : std::nullopt; point && !curves.empty()) {
        chart.series.push_back({"Your choice", ChartSeries::ring, -1, {*point}});
        chart.x.lower = std::min(chart.x.lower, 0.9 * point->x);
        chart.y.upper = std::max(chart.y.upper, 1.1 * point->y);
    }
    return chart;
}

std::vector<RatedEstimate> best_trade_offs(std::vector<RatedEstimate> all) {
    std::ranges::sort(all, std::greater(),
                      [](const RatedEstimate& each) { return std::pair(each.bits(), each.measured.rate); });
    std::vector<RatedEstimate> best;
    for (const RatedEstimate& each : all) {
        if (best.empty() || each.measured.rate > best.back().measured.rate) best.push_back(each);
    }
    std::ranges::reverse(best);
    return best;
}

Chart trade_off_chart(const std::vector<RatedEstimate>& all, const std::optional<Parameters>& choice) {
    Chart chart{{"bits of security, at most", ChartAxis::linear, 0, 0, {80, 128}},
                {to_qt(shown_unit().name) + ", the best here", ChartAxis::logarithmic},
                {},
                "No QUAD has been measured here yet.\nPress Measure, or run a benchmark."};
    ChartSeries front{"Best trade-offs", ChartSeries::dashed_line, -1};
    for (const RatedEstimate& each : best_trade_offs(all)) front.data.push_back(rate_point(each));
    if (front.data.size() == 1) front = {"Best on both", ChartSeries::ring, 5, front.data};
    chart.series.push_back(front);
    for (std::size_t i = 0; i < quad_fields.size(); ++i) {
        ChartSeries& series = chart.series.emplace_back(
            ChartSeries{field_label(quad_fields.at(i)), ChartSeries::points, static_cast<int>(i)});
        for (const RatedEstimate& each : all) {
            if (each.measured.parameters.field == quad_fields.at(i)) series.data.push_back(rate_point(each));
        }
    }
    for (const RatedEstimate& each : all) {
        if (each.measured.parameters == choice) chart.series.push_back({{}, ChartSeries::ring, -1, {rate_point(each)}});
    }
    return chart;
}

Chart attack_chart(const std::vector<solve::Break>& breaks, Field field, AttackMeasure measure) {
    constexpr std::array units{"multiplications", "milliseconds", "columns", "degree"};
    const char* const unit = units.at(static_cast<std::size_t>(measure));
    ChartSeries measured{"Measured", ChartSeries::line_and_points, 0};
    ChartSeries predicted{
        measure == AttackMeasure::time ? "Forecast: all guesses, one thread" : "Predicted by the estimator",
        ChartSeries::line_and_points, 1};
    for (const solve::Break& result : breaks) {
        if (result.parameters.field != field) continue;
        const auto [actual, expected] = attack_values(result, measure);
        const QString details =
            quad_label(result.parameters) +
            to_qt(", " + std::to_string(result.strategy.guessed) + " guessed\nMeasured: " + format_number(actual) +
                  " " + unit + "\nPredicted: " + format_number(expected));
        measured.data.push_back({static_cast<double>(result.parameters.n), actual, details});
        predicted.data.push_back({static_cast<double>(result.parameters.n), expected, details});
    }
    return {{"n, over " + field_label(field)},
            {unit, measure == AttackMeasure::degree ? ChartAxis::linear : ChartAxis::logarithmic},
            {predicted, measured},
            "Press Attack to break one toy, or Grow n to break larger and larger ones."};
}

}  // namespace quadlab::ui
