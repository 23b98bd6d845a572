#include "ui/results/ranking.hpp"

#include "engine/bench/case_key.hpp"
#include "engine/report/run_table.hpp"
#include "engine/report/usage.hpp"
#include "ui/shared/labels.hpp"
#include "ui/shared/unit_choice.hpp"

namespace quadlab::ui {
namespace {

/// Parameters in brackets follow the name like its arguments.
QString with_setting(const QString& name, const bench::Plan& plan, const std::optional<Parameters>& quad,
                     std::optional<WordSize> word_size) {
    const QString setting = setting_label(plan, quad, word_size);
    return setting.isEmpty() ? name : name + (quad && parameters_vary(plan) ? " " : ", ") + setting;
}

Source source_of(const bench::Result& result) {
    return {result.recorded_with.empty() ? Source::measured : Source::recorded, result.host, result.device};
}

Bar make_bar(const bench::Summary& rates, const bench::Result& subject, const RateUnit& unit, const QString& details) {
    RateUnit nameless = unit;
    nameless.name = {};
    return {in_unit(rates, unit),
            subject.unit().value(rates.median),
            to_qt(format_rate(rates.median, unit)),
            to_qt(format_rate(rates.median, nameless)).trimmed(),
            details,
            subject.peer,
            is_users(subject.method)};
}

void add_published(Ranking& ranking, RankedRow& ranked, const bench::Result& subject, const bench::PublishedRow& row) {
    const RateUnit unit = published_unit(subject);
    if (!unit.is_known()) return;
    const Source source{subject.device == DeviceKind::cpu ? Source::published : Source::published_gpu};
    const auto single = [](double rate) { return bench::Summary{rate, rate, rate}; };
    ranked.bars[source] = make_bar(single(row.figures.front().rate), subject, unit, describe(ranked.name, row));
    ranking.hardware[source].insert(to_qt(row.figures.front().hardware));
    if (!row.simulation) return;
    const auto [hardware, cycles, rate] = *row.simulation;
    ranked.bars[{Source::simulated}] = make_bar(
        single(rate), subject, unit,
        ranked.name +
            QString("\nNot measured, but simulated: %1 cycles a block, at the paper's clock rate: ").arg(cycles) +
            to_qt(hardware));
    ranking.hardware[{Source::simulated}].insert("at the paper's clock rate");
}

QString row_name(const bench::Plan& plan, const bench::Result& result) {
    if (result.shape) {
        const QString work = work_label(result);
        return (plan.shapes.size() > 1 ? work : capitalised(work.section("), ", 1).toStdString())) + " · " +
               to_qt(family_title(result));
    }
    const QString method = (result.scheme.empty() ? "" : work_label(result) + " · ") + to_qt(family_title(result));
    return with_setting(method, plan, result.quad, result.word_size) +
           (result.grid == Grid{} ? "" : ", " + to_qt(bench::describe(result.grid)));
}

/// `measured` has the results of each row. A row's devices take different counts of streams, so it names none.
void add_usage(Ranking& ranking, const bench::Plan& plan,
               const std::map<std::size_t, std::vector<const bench::Result*>>& measured) {
    std::vector<const bench::Result*> all;
    for (const auto& [place, results] : measured) all.insert(all.end(), results.begin(), results.end());
    const bench::UsageShown shown{.threads = usage_to_show(plan, all).threads};
    for (const auto& [place, results] : measured) {
        QStringList parts;
        if (std::ranges::any_of(results, [](const bench::Result* each) { return each->streams > 1 && !each->shape; }))
            parts << "many streams";
        if (std::ranges::any_of(results, [](const bench::Result* each) { return each->threads > 1; }) && shown.threads)
            parts << to_qt(describe_usage(shown, results));
        if (!parts.isEmpty()) ranking.rows[place].name += " (" + parts.join(", ") + ")";
    }
}

/// A row's place follows its first device that has a rate, so that one device's bars stand in order.
auto rank_of(const RankedRow& row) {
    return std::tuple(row.group, row.bars.begin()->first, -row.bars.begin()->second.rate);
}

}  // namespace

QString describe(const bench::Result& result, double rate) {
    const QString origin =
        result.recorded_with.empty() ? "" : "\nNot measured here: " + to_qt(describe_recording(result));
    return method_label(result) + origin + "\n" + case_label(result) + "\n" +
           to_qt(format_rate(rate, result.unit(shown_unit())));
}

QString describe(const bench::Result& result, const bench::Summary& summary) {
    return describe(result, summary.median) +
           to_qt(" (quartiles " + format_rate(summary.lower_quartile, result.unit(shown_unit())) + " to " +
                 format_rate(summary.upper_quartile, result.unit(shown_unit())) + ")") +
           (result.flags().empty() ? "" : "\nFlagged: " + to_qt(describe_flags(result)));
}

QString describe(const QString& subject, const bench::PublishedRow& row) {
    QString text = subject + "\nPublished, not measured:";
    for (const bench::PublishedFigure& figure : row.figures) text += "\n" + figure_label(row, figure);
    return text;
}

QString Ranking::heading(const Source& source) const {
    const QString device = to_qt(backend(source.device).short_title);
    switch (source.kind) {
        case Source::measured:
            return (source.host.empty() ? "" : host_label(source.host) + " ") + device +
                   (on_cpu.contains(source) ? " CPU" : "");
        case Source::recorded: return "Recorded";
        case Source::published: return hardware.contains({Source::published_gpu}) ? "Paper CPU" : "Paper";
        case Source::published_gpu: return "Paper GPU";
        case Source::simulated: return "Simulated";
    }
    return {};
}

QString Ranking::legend(const Source& source) const {
    constexpr std::size_t most_named = 2;
    const std::set<QString>& names = hardware.at(source);
    const bool is_published = source.kind == Source::published || source.kind == Source::published_gpu;
    const QString where =
        names.size() > most_named ? "several machines" : QStringList(names.begin(), names.end()).join("; ");
    return (is_published                      ? "Published"
            : source.kind == Source::recorded ? "Recorded elsewhere"
                                              : heading(source)) +
           (where.isEmpty() ? "" : ": " + where);
}

RateUnit published_unit(const bench::Result& result) {
    return shown_unit().kind == RateUnit::Kind::cycles ? shown_unit() : result.unit(shown_unit());
}

Ranking rank(const ResultModel& model, WorkloadKind workload) {
    const bench::Run& run = model.shown_run();
    Ranking ranking;
    std::map<bench::CaseKey, std::size_t> places;
    std::map<std::size_t, std::vector<const bench::Result*>> measured;
    for (std::size_t i = 0; i < run.results.size() && ranking.rows.size() < max_plotted; ++i) {
        const bench::Result& result = run.results[i];
        const auto summary = result.summary();
        const auto published = model.publication(result);
        if (result.workload != workload || (!summary && !published)) continue;
        const QString name = row_name(run.plan, result);
        const Source source = source_of(result);
        std::size_t& place =
            places.try_emplace(key_of(run.plan, result).on_any_device(), ranking.rows.size()).first->second;
        if (place == ranking.rows.size() || (summary && ranking.rows[place].bars.contains(source))) {
            place = ranking.rows.size();
            const auto shape = std::ranges::find(run.plan.shapes, result.shape) - run.plan.shapes.begin();
            ranking.rows.push_back(
                {name, {}, 2 * static_cast<std::size_t>(shape) + (result.operation == "batch" ? 1 : 0)});
        }
        RankedRow& row = ranking.rows[place];
        if (published) add_published(ranking, row, result, *published->row);
        const RateUnit unit = result.unit(shown_unit());
        if (!summary || !unit.is_known()) continue;
        row.bars[source] = make_bar(*summary, result, unit, describe(result, *summary));
        row.bars[source].live = model.is_live(i);
        ranking.hardware[source].insert(
            to_qt(source.kind == Source::recorded ? describe_recording(result) : result.device_name));
        if (result.is_cpu_type) ranking.on_cpu.insert(source);
        measured[place].push_back(&result);
    }
    add_usage(ranking, run.plan, measured);
    if (const auto* const table = table_of(run.plan); table != nullptr && model.shows_published()) {
        for (const bench::PublishedRow& row : table->rows) {
            if (!row.method.empty()) continue;
            ranking.rows.push_back({with_setting(to_qt(row.label), run.plan, row.quad, {})});
            add_published(ranking, ranking.rows.back(),
                          {.workload = WorkloadKind::quad, .quad = row.quad, .operation_bits = row.operation_bits},
                          row);
        }
    }
    std::erase_if(ranking.rows, [](const RankedRow& row) { return row.bars.empty(); });
    std::ranges::stable_sort(ranking.rows, {}, rank_of);
    return ranking;
}

}  // namespace quadlab::ui
