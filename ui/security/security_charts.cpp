#include "ui/security/security_charts.hpp"

#include <cmath>

#include "engine/report/reduction.hpp"
#include "engine/report/run_table.hpp"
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
    const QString what = cost == Cost::cipher ? "At most" : "The underlying problem, no attack on the cipher";
    const QString cheapest = cost == Cost::cipher ? QString("\nCheapest attack: ") + estimate.cheapest.name : "";
    return ChartPoint{
        static_cast<double>(estimate.parameters.n), *bits,
        QString("%1\n%2: %3 bits").arg(quad_label(estimate.parameters), what).arg(*bits, 0, 'f', 1) + cheapest};
}

ChartPoint rate_point(const bench::FrontierPoint& point, const security::Level& level) {
    return {point.bits, in_unit(point.measured.rate),
            quad_label(point.measured.parameters) +
                QString(level.is_category ? "\nAt most 2^%1 bit operations\n" : "\nAt most %1 bits\n")
                    .arg(point.bits, 0, 'f', 1) +
                to_qt(rate_text(point.measured.rate) + " by " + point.measured.method) +
                (point.is_unanalysed() ? "\nThe papers do not analyse r < n" : "")};
}

/// Measured, and then predicted.
std::pair<double, double> attack_values(const AttackCost& cost, AttackMeasure measure) {
    const solve::Effort& effort = cost.effort;
    switch (measure) {
        case AttackMeasure::multiplications:
            return {std::max<double>(1, static_cast<double>(effort.multiplications)), std::exp2(cost.predicted.bits)};
        case AttackMeasure::time: return {1e3 * effort.seconds, 1e3 * cost.predicted.seconds};
        case AttackMeasure::columns: return {effort.columns, cost.predicted.columns};
        default: return {effort.degree, cost.predicted.degree};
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
    Chart chart{{"n = r", ChartAxis::doubling, 3.7, 600},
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

Chart trade_off_chart(const bench::Frontier& frontier) {
    using Point = bench::FrontierPoint;
    const bool is_underlying = frontier.level.of_underlying_problem;
    Chart chart{{frontier.level.is_category
                     ? (is_underlying ? "log₂ bit operations, the underlying problem" : "log₂ bit operations, at most")
                 : is_underlying ? "bits of the underlying problem"
                                 : "bits of security, at most",
                 ChartAxis::linear,
                 0,
                 0,
                 {frontier.level.bits}},
                {to_qt(unit_for({}, shown_unit()).name), ChartAxis::logarithmic},
                {},
                "No QUAD has been measured on this computer yet.",
                "Measure the candidates"};
    const auto add = [&](ChartSeries series, const auto& belongs) -> ChartSeries& {
        for (const Point& point : frontier.points) {
            if (point.bits > 0 && std::invoke(belongs, point)) series.data.push_back(rate_point(point, frontier.level));
        }
        return chart.series.emplace_back(std::move(series));
    };
    add({"Frontier", ChartSeries::dashed_line, -1}, &Point::on_frontier);
    for (std::size_t i = 0; i < quad_fields.size(); ++i) {
        const Field field = quad_fields.at(i);
        const auto part = [field](bool unanalysed) {
            return [=](const Point& point) {
                return point.measured.parameters.field == field && point.is_unanalysed() == unanalysed;
            };
        };
        const auto colour = static_cast<int>(i);
        const bool has_hollow =
            !add({field_label(field) + ", r < n", ChartSeries::hollow_points, colour, {}, ChartSeries::never},
                 part(true))
                 .data.empty();
        add({field_label(field),
             ChartSeries::points,
             colour,
             {},
             has_hollow ? ChartSeries::always : ChartSeries::with_points},
            part(false));
    }
    if (std::ranges::any_of(frontier.points, &Point::is_unanalysed))
        chart.series.push_back({"Hollow: r < n", ChartSeries::hollow_points, -1, {}, ChartSeries::always});
    add({"In the papers", ChartSeries::box, -1}, &Point::is_papers);
    const bool is_tie = std::ranges::count(frontier.points, true, &Point::ties) != 1;
    add({"Fastest: " + (is_tie ? "a tie" : quad_label(frontier.points.front().measured.parameters)), ChartSeries::ring,
         5},
        &Point::ties);
    return chart;
}

Chart reduction_speed_chart(const bench::Run& run) {
    Chart chart{{"c, the variables dropped"},
                {.label = "speed-up over c = 0, with 95% intervals", .guides = {1}, .has_fractions = true},
                {},
                "These parameters have not been measured with term reduction yet.",
                "Measure each c"};
    const bench::View view{.over_first_value = true};
    std::map<std::string, std::size_t> places;
    for (const bench::Row& row : rows_of(run, view)) {
        const bench::Result& result = *row.result;
        if (!row.speed_up || !row.summary || !skips_terms(result)) continue;
        const bench::Interval interval = row.speed_up_interval.value_or(bench::Interval());
        const std::size_t place = places.try_emplace(result.method, places.size()).first->second;
        const QString name =
            method_label(result) + (result.recorded_with.empty() ? "" : " (" + to_qt(describe_recording(result)) + ")");
        if (place == chart.series.size())
            chart.series.push_back({name, ChartSeries::line_and_points, static_cast<int>(place)});
        chart.series[place].data.push_back({static_cast<double>(result.quad.value_or(Parameters()).reduce),
                                            *row.speed_up,
                                            name + "\n" + case_label(result) + "\n" +
                                                to_qt(format_number(*row.speed_up) + " times" +
                                                      (row.speed_up_interval ? " (" + describe(interval) + ")" : "") +
                                                      ", at " + rate_text(row.summary->median)),
                                            interval.low, interval.high});
    }
    // A lone point, as of a recorded run without reduction, shows no speed-up.
    std::erase_if(chart.series, [](const ChartSeries& series) { return series.data.size() < 2; });
    return chart;
}

Chart reduction_security_chart(const std::vector<Estimate>& estimates) {
    ChartSeries harmless{"If reduction does no harm", ChartSeries::line_and_points, 2};
    ChartSeries worthless{"If dropped variables count for nothing", ChartSeries::line_and_points, 5};
    for (const Estimate& estimate : estimates) {
        const auto c = static_cast<double>(estimate.parameters.reduce);
        const QString details =
            quad_label(estimate.parameters) +
            QString("\nAt most %1 to %2 bits").arg(estimate.low_end(), 0, 'f', 1).arg(estimate.bits, 0, 'f', 1);
        harmless.data.push_back({c, estimate.bits, details});
        worthless.data.push_back({c, estimate.low_end(), details});
    }
    return {{"c, the variables dropped"},
            {.label = "bits of security, at most", .guides = {128}},
            {harmless, worthless},
            "Estimating…"};
}

QString algorithm_label(solve::Algorithm algorithm) {
    return std::array{"Dense XL", "Wiedemann", "Gray code"}.at(static_cast<std::size_t>(algorithm));
}

Chart attack_chart(const std::vector<AttackCost>& breaks, Field field, AttackMeasure measure) {
    constexpr std::array units{"multiplications", "milliseconds", "columns", "degree"};
    constexpr std::array predictions{"predicted, 3λT² for each guess", "forecast for one thread", "predicted",
                                     "predicted"};
    const char* const unit = units.at(static_cast<std::size_t>(measure));
    Chart chart{{"n, over " + field_label(field)},
                {unit, measure == AttackMeasure::degree ? ChartAxis::linear : ChartAxis::logarithmic},
                {},
                "No toy over " + field_label(field) + " has been attacked yet.",
                "Attack a few"};
    for (const solve::Algorithm algorithm : solve::all_algorithms) {
        const QString name = algorithm_label(algorithm) + ": ";
        const auto colour = static_cast<int>(algorithm);
        ChartSeries measured{name + "measured", ChartSeries::line_and_points, colour};
        ChartSeries predicted{name + predictions.at(static_cast<std::size_t>(measure)), ChartSeries::hollow_points,
                              colour};
        for (const AttackCost& result : breaks) {
            if (result.parameters.field != field || result.algorithm != algorithm) continue;
            const auto [actual, expected] = attack_values(result, measure);
            const QString details =
                quad_label(result.parameters) +
                to_qt(", " + std::to_string(result.guessed) + " guessed\nMeasured: " + format_number(actual) + " " +
                      unit + "\nPredicted: " + format_number(expected));
            measured.data.push_back({static_cast<double>(result.parameters.n), actual, details});
            predicted.data.push_back({static_cast<double>(result.parameters.n), expected, details});
        }
        if (!measured.data.empty()) chart.series.insert(chart.series.end(), {measured, predicted});
    }
    return chart;
}

}  // namespace quadlab::ui
