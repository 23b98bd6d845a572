#include "ui/history/comparison_view.hpp"

#include "engine/report/recorded.hpp"
#include "ui/shared/commands.hpp"
#include "ui/shared/export_button.hpp"
#include "ui/shared/unit_choice.hpp"

namespace quadlab::ui {
namespace {

QString side_label(const char* letter, const bench::Run& run) {
    const std::string gpu = run.machine.gpus.empty() ? "" : " and " + run.machine.gpus.front();
    return letter + QString(is_recorded(run) ? "Recorded · " : "") +
           with_superscripts(to_qt(run.plan.name)).simplified() + " · " + time_label(run.started) + " · " +
           to_qt(run.id.substr(0, is_recorded(run) ? run.id.size() : 6)) + " · " +
           to_qt(run.machine.cpu + gpu + " · QUAD Lab " + run.machine.version);
}

}  // namespace

ComparisonView::ComparisonView() {
    auto* const save =
        new ExportButton("Export", "Save the comparison, its plot or a report", [] { return "comparison"; });
    save->offer_data([this](bench::Format format) {
        return ExportButton::whole(
            [runs = comparison_, format, unit = shown_unit()] { return bench::export_comparison(runs, format, unit); });
    });
    save->offer_figure(plot_->figure(), [this] { return tabulate(comparison_, shown_unit()); });
    QPushButton* const swap = button("Swap", "Exchange A and B", [this] { set_runs(comparison_.b, comparison_.a); });
    in_menus_as(swap, "Swap A and B");
    QWidget* const top =
        card({title_bar("Comparison", {swap, save}), first_, second_, {plot_, 1}, {no_match_, 1}, caveat_, warnings_});
    cases_ = card({row({label("Cases", "heading"), {tally_, 1}, unit_box()}), {table_, 1}});
    take_spare_height(plot_, 12);
    take_spare_height(table_, 9);
    setLayout(row({scrolling(panel(column({{top, 5}, {cases_, 4}}, gap)))}));
    connect(&UnitChoice::instance(), &UnitChoice::changed, this, &ComparisonView::refresh);
}

void ComparisonView::set_runs(bench::Run a, bench::Run b) {
    comparison_ = bench::compare(std::move(a), std::move(b));
    refresh();
}

void ComparisonView::refresh() {
    first_->setText(side_label("A: ", comparison_.a));
    second_->setText(side_label("B: ", comparison_.b));
    const auto count = [&](std::string_view verdict) {
        return std::ranges::count(comparison_.matches, verdict, &bench::Match::verdict);
    };
    std::string outcome = "None shows a clear difference";
    if (count("faster") + count("slower") != 0) {
        outcome =
            "B is faster in " + std::to_string(count("faster")) + " and slower in " + std::to_string(count("slower"));
        if (const auto unclear = count("unclear"); unclear != 0)
            outcome += ", and " + std::to_string(unclear) + (unclear == 1 ? " is unclear" : " are unclear");
    }
    if (!comparison_.matches.empty() && std::cmp_equal(count("unknown"), comparison_.matches.size())) {
        const auto [least, most] = std::ranges::minmax(comparison_.matches, {}, &bench::Match::ratio);
        outcome =
            "B / A is " + format_number(least.ratio) + " to " + format_number(most.ratio) + ", from single figures";
    }
    std::string tally = comparison_.matches.empty()
                            ? ""
                            : format_count(comparison_.matches.size(), "case") + " matched. " + outcome + ". ";
    for (const auto& [side, own] : {std::pair{"A", comparison_.only_a.size()}, {"B", comparison_.only_b.size()}}) {
        if (own != 0) tally += format_count(own, "case") + (own == 1 ? " is" : " are") + " in " + side + " alone. ";
    }
    tally_->setText(to_qt(tally).trimmed());
    const std::size_t disturbed = std::ranges::count(comparison_.matches, true, &bench::Match::machine_differed);
    const std::string advice =
        "In " + format_count(disturbed, "case") +
        ", the machine's load or speed changed between the runs: close other programs, and run both again. ";
    show_text(caveat_, comparison_.matches.empty()
                           ? ""
                           : to_qt((disturbed == 0 ? "" : advice) + describe_intervals(comparison_)));
    plot_->set_comparison(comparison_);
    plot_->setVisible(!comparison_.matches.empty());
    no_match_->setVisible(comparison_.matches.empty());
    QStringList warnings;
    for (const bench::Run* run : {&comparison_.a, &comparison_.b}) {
        for (const std::string_view line : bench::scheme_warnings(run->results)) warnings << to_qt(line);
    }
    warnings.removeDuplicates();
    show_text(warnings_, warnings.join(' '));
    table_->set_table(tabulate(comparison_, shown_unit()));
}

}  // namespace quadlab::ui
