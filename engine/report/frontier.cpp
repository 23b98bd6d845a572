#include "engine/report/frontier.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/security/figures.hpp"
#include "engine/text/units.hpp"

namespace quadlab::bench {
namespace {

bool is_tie(const BestRate& a, const BestRate& b) {
    return !estimate_ratio(a.evidence, b.evidence, a.run == b.run ? Apart::same_run : Apart::same_cpu).excludes_one();
}

std::string noise_text(const BestRate& measured) {
    return measured.noise ? fmt::format("± {:.1f}%", 100 * *measured.noise) : "-";
}

std::string remarks_on(const FrontierPoint& point, const Frontier& frontier) {
    std::vector<std::string_view> remarks;
    if (point.ties)
        remarks.emplace_back(std::ranges::count(frontier.points, true, &FrontierPoint::ties) > 1 ? "tie" : "winner");
    if (point.bits < frontier.level.bits) remarks.emplace_back("below the level");
    if (point.on_frontier && !point.ties) remarks.emplace_back("on the frontier");
    if (point.is_papers) remarks.emplace_back("in the papers");
    if (point.is_unanalysed()) remarks.emplace_back("r < n");
    return fmt::to_string(fmt::join(remarks, ", "));
}

}  // namespace

void keep_best(std::vector<BestRate>& rates, const Result& result, const std::string& run) {
    const std::optional<Summary> summary = result.summary();
    if (!summary || !result.quad || !result.recorded_with.empty()) return;
    const auto found = std::ranges::find(rates, *result.quad, &BestRate::parameters);
    BestRate& best = found != rates.end() ? *found : rates.emplace_back();
    if (summary->median <= best.rate) return;
    best = {.parameters = *result.quad,
            .method = result.method,
            .rate = summary->median,
            .noise = summary->noise,
            .streams = result.streams.value_or(1),
            .threads = result.threads,
            .evidence = evidence_of(result).value_or(Evidence()),
            .run = run};
}

Frontier rank_frontier(std::span<const BestRate> rates, const Level& level, std::span<const FrontierPoint> known) {
    const std::vector<Parameters> papers = papers_parameters();
    std::vector<FrontierPoint> points;
    for (const BestRate& rate : rates) {
        const auto old = std::ranges::find(known, rate.parameters,
                                           [](const FrontierPoint& each) { return each.measured.parameters; });
        FrontierPoint& point = points.emplace_back(
            FrontierPoint{rate, old != known.end() ? old->estimate : security::estimate(rate.parameters)});
        point.bits = level.bits_of(point.estimate);
        point.is_papers = std::ranges::count(papers, rate.parameters) != 0;
    }
    std::ranges::sort(points, std::greater(),
                      [](const FrontierPoint& each) { return std::pair(each.bits, each.measured.rate); });
    double fastest = 0;
    for (FrontierPoint& point : points) {
        point.on_frontier = point.measured.rate > fastest;
        fastest = std::max(fastest, point.measured.rate);
    }
    std::ranges::stable_sort(points, std::greater(), [&](const FrontierPoint& each) {
        return std::pair(each.bits >= level.bits, each.measured.rate);
    });
    for (FrontierPoint& point : points)
        point.ties = point.bits >= level.bits && is_tie(point.measured, points.front().measured);
    return {level, points};
}

std::string describe_verdict(const Frontier& frontier, const RateUnit& unit) {
    const std::string level =
        fmt::format("{} {} {}", to_string(frontier.level), frontier.level.is_category ? "for" : "of",
                    frontier.level.of_underlying_problem ? "the underlying problem" : "the cipher");
    const FrontierPoint* const winner = frontier.winner();
    if (winner == nullptr) return "Nothing that has been measured reaches " + level + ".";
    std::vector<std::string> names;
    bool is_unanalysed = false;
    std::string weak;
    for (const FrontierPoint& point : frontier.points) {
        if (!point.ties) continue;
        names.push_back(describe(point.measured.parameters));
        is_unanalysed = is_unanalysed || point.is_unanalysed();
        if (Level{.is_category = frontier.level.is_category}.bits_of(point.estimate) < frontier.level.bits)
            weak += fmt::format(" As a cipher, {} has at most {:.1f} bits.", names.back(), point.estimate.low_end());
    }
    const std::string rate = format_rate(winner->measured.rate, unit_for({}, unit)) +
                             (winner->measured.noise ? " " + noise_text(winner->measured) : "") +
                             fmt::format(" for {} on {}", format_count(winner->measured.streams, "stream"),
                                         format_count(winner->measured.threads, "thread"));
    if (constexpr std::size_t most_named = 3; names.size() > most_named + 1) {
        names[most_named] = format_count(names.size() - most_named, "other");
        names.resize(most_named + 1);
    }
    return (names.size() == 1
                ? fmt::format("The fastest at {} is {}, with {}.", level, names.front(), rate)
                : fmt::format("At {}, {} and {} tie: the measurement cannot tell them apart. The first has {}.", level,
                              fmt::join(names.begin(), names.end() - 1, ", "), names.back(), rate)) +
           (is_unanalysed ? " The papers do not analyse r < n." : "") + weak;
}

std::string describe_shortfall(const Run& run, bool was_stopped) {
    if (run.complete) return run.plan.note;
    const auto done =
        std::ranges::count_if(run.results, [](const Result& each) { return each.summary() && !each.unfinished; });
    return fmt::format("The search ended early, because {}, with {} of {} fully measured.",
                       was_stopped ? "it was stopped" : "its time ran out", done,
                       format_count(run.plan.points().size(), "point"));
}

Table tabulate(const Frontier& frontier, const RateUnit& unit) {
    Table table{"Speed against security",
                {{"Parameters", "Click a row to choose its parameters"},
                 {"Rate", "The median sample, in wall time", true},
                 {"Noise", "The standard error of the median", true, "noise"},
                 {"Streams", "The keystreams that were computed at once", true, "streams"},
                 {"Cipher", "The smallest count among the modelled attacks on the cipher, in bits", true},
                 {"NIST", "The category that the cheapest modelled attack on the cipher allows at most", true},
                 {"Underlying", "The bits of the problem that QUAD's proofs reduce to", true},
                 {"Remarks", "The papers do not analyse r < n"},
                 {"Method", "The method that was measured", false, "method"}}};
    const auto bits_cell = [](std::optional<double> bits) {
        return bits ? Cell{fmt::format("{:.1f}", *bits), bits} : Cell{"-"};
    };
    for (const FrontierPoint& point : frontier.points) {
        const BestRate& measured = point.measured;
        const int category = security::nist_category(point.estimate.low_bit_operations());
        table.rows.push_back({{describe(measured.parameters)},
                              {format_rate(measured.rate, unit_for({}, unit)), measured.rate},
                              {noise_text(measured), measured.noise},
                              {std::to_string(measured.streams), measured.streams},
                              bits_cell(point.estimate.low_end()),
                              {category == 0 ? "-" : std::to_string(category), point.estimate.low_bit_operations()},
                              bits_cell(underlying_bits(point.estimate)),
                              {remarks_on(point, frontier)},
                              {measured.method}});
    }
    table.notes = {describe_verdict(frontier, unit),
                   fmt::format("The bits are upper bounds. {}", security::proofs_caveat)};
    return table;
}

}  // namespace quadlab::bench
