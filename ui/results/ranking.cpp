#include "ui/results/ranking.hpp"

#include "engine/report/run_table.hpp"
#include "ui/shared/labels.hpp"
#include "ui/shared/unit_choice.hpp"

namespace quadlab::ui {
namespace {

QString joined(const QString& name, const QString& setting) {
    if (setting.isEmpty()) return name;
    return name + (setting.startsWith('(') ? " " : ", ") + setting;
}

Bar measured_bar(const QString& name, const bench::Result& result, const bench::Summary& summary, bool live) {
    const Bar::Kind kind = result.peer ? Bar::peer : result.device == DeviceKind::cpu ? Bar::cpu : Bar::gpu;
    const QString streams = result.streams > 1 ? to_qt(format_count(result.streams.value_or(1), "stream")) : QString();
    return {kind,
            in_unit(summary, result.operation_bits),
            joined(name, streams),
            to_qt(rate_text(summary.median, result.operation_bits)),
            describe(result, summary),
            live};
}

/// A figure's bar follows the measured one. Where there is none, a line with the name alone stands in for it.
void add_published(std::vector<Bar>& group, const QString& name, const bench::PublishedRow& row) {
    const bench::PublishedFigure& fastest = row.figures.front();
    const bench::Summary summary = in_unit({fastest.rate, fastest.rate, fastest.rate}, row.operation_bits);
    if (group.empty()) group.push_back({Bar::absent, summary, name, "not measured", describe(name, row)});
    group.push_back({Bar::published, summary, "published: " + to_qt(fastest.hardware),
                     to_qt(rate_text(fastest.rate, row.operation_bits)), describe(name, row)});
    if (!row.simulation) return;
    const auto [hardware, cycles, rate] = *row.simulation;
    const QString count = QString("simulated: %1 cycles a block").arg(cycles);
    group.push_back({Bar::simulated, in_unit({rate, rate, rate}), count, to_qt(rate_text(rate)),
                     name + "\nNot measured, but " + count + ", at the paper's clock rate: " + to_qt(hardware)});
}

}  // namespace

QString describe(const bench::Result& result, double rate) {
    return method_label(result) + "\n" + case_label(result) + "\n" + to_qt(rate_text(rate, result.operation_bits));
}

QString describe(const bench::Result& result, const bench::Summary& summary) {
    return describe(result, summary.median) +
           to_qt(" (quartiles " + rate_text(summary.lower_quartile, result.operation_bits) + " to " +
                 rate_text(summary.upper_quartile, result.operation_bits) + ")") +
           (result.flags().empty() ? "" : "\nFlagged: " + to_qt(describe_flags(result)));
}

QString describe(const QString& subject, const bench::PublishedRow& row) {
    QString text = subject + "\nPublished, not measured:";
    for (const bench::PublishedFigure& figure : row.figures) text += "\n" + figure_label(row, figure);
    return text;
}

std::vector<Bar> rank(const ResultModel& model, WorkloadKind workload) {
    const bench::Run& run = model.run();
    std::vector<std::vector<Bar>> groups;
    for (std::size_t i = 0; i < run.results.size() && groups.size() < max_plotted; ++i) {
        const bench::Result& result = run.results[i];
        if (result.workload != workload) continue;
        const QString name = joined(series_label(result), setting_label(run.plan, result.quad, result.word_size));
        std::vector<Bar> group;
        if (const auto summary = result.summary())
            group.push_back(measured_bar(name, result, *summary, model.is_live(i)));
        if (const auto found = model.publication(result)) add_published(group, name, *found->row);
        if (!group.empty()) groups.push_back(std::move(group));
    }
    if (const auto* const table = bench::find_table(run.plan.table); table != nullptr && model.shows_published()) {
        for (const bench::PublishedRow& row : table->rows) {
            if (!row.method.empty()) continue;
            add_published(groups.emplace_back(), joined(to_qt(row.label), setting_label(run.plan, row.quad, {})), row);
        }
    }
    std::ranges::stable_sort(groups, std::greater(), [](const std::vector<Bar>& group) {
        return std::pair(group.front().kind != Bar::absent, group.front().summary.median);
    });
    std::vector<Bar> bars;
    for (const std::vector<Bar>& group : groups) bars.insert(bars.end(), group.begin(), group.end());
    return bars;
}

}  // namespace quadlab::ui
