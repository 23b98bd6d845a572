// What a reader takes from a plot's axes, legend and verdicts.
#include <qcustomplot.h>

#include "engine/store/run_store.hpp"
#include "tests/support/turns.hpp"
#include "tests/ui/window_test.hpp"
#include "ui/history/ratio_plot.hpp"
#include "ui/shared/chart_view.hpp"

namespace quadlab::test {
namespace {

using testing::ElementsAre;

/// Reads a label such as "1.25×", "20 M" or "500 m".
double value_of_label(QString label) {
    const qsizetype prefix = QString("pnµm kMGTP").indexOf(label.back());
    if (prefix >= 0 || label.endsWith("×")) label.chop(1);
    return label.toDouble() * (prefix < 0 ? 1 : std::pow(1000, prefix - 4));
}

/// A label has up to eight digits.
void expect_labels_at_their_values(QCustomPlot& plot, const QCPAxis& axis) {
    plot.resize(900, 500);
    plot.replot();
    int shown = 0;
    for (int i = 0; i < axis.tickVector().size(); ++i) {
        const double position = axis.tickVector().at(i);
        const QString label = axis.tickVectorLabels().at(i);
        EXPECT_NEAR(value_of_label(label), position, 1e-7 * std::abs(position) + 1e-15) << label.toStdString();
        shown += axis.range().contains(position) ? 1 : 0;
    }
    EXPECT_GE(shown, 2) << axis.range().lower << " to " << axis.range().upper;
}

class Plots : public WindowTest {
protected:
    void show_in_history(const std::vector<bench::Run>& runs) {
        store::RunStore(home / "runs.sqlite").import_runs(runs);
        click("History");
        ASSERT_TRUE(eventually([&] { return !column("Results", "Rate").empty(); }));
    }

    /// A run of the plan in which every case has the same rate.
    static bench::Run run_of(const char* id, const bench::Plan& plan, double rate = 1e6,
                             const Conditions& conditions = {}) {
        bench::Run run{id, "2026-01-02T03:04:05Z", true, plan};
        const bench::Result steady = steady_result(rate, conditions);
        for (const bench::PlacedCase& each : place(expand(plan))) {
            bench::Result& result = run.results.emplace_back(each.result);
            result.samples = steady.samples, result.turns = steady.turns;
        }
        return run;
    }

    static std::vector<std::string> line_names(const QCustomPlot& plot) {
        std::vector<std::string> names(plot.graphCount());
        for (int i = 0; i < plot.graphCount(); ++i) names[i] = plot.graph(i)->name().toStdString();
        return names;
    }

    bench::Plan plan{.name = "Mine", .methods = {"quad-masked", "quad-bitmatrix"}, .base = {.threads = 2}};
};

TEST_F(Plots, TheComparisonsLabelsAreTheirTicksValues) {
    for (const double ratio : {1.0, 1.08, 1.2, 1.3, 1.6, 0.4, 3.0, 9.0, 25.0, 1e3, 1e-7}) {
        ui::RatioPlot view;
        view.set_comparison(bench::compare({.results = {steady_result(1)}}, {.results = {steady_result(ratio)}}));
        QCustomPlot& plot = *view.findChild<QCustomPlot*>();
        expect_labels_at_their_values(plot, *plot.xAxis);
    }
}

TEST_F(Plots, EveryScaleOfAChartHasItsLabelsAtTheirValues) {
    using ui::ChartAxis;
    for (const ChartAxis& axis :
         {ChartAxis{}, {.has_fractions = true}, {.scale = ChartAxis::doubling}, {.scale = ChartAxis::logarithmic}}) {
        for (const auto& [low, high] :
             {std::pair{1.0, 3.0}, {3.0, 600.0}, {0.002, 70.0}, {1500.0, 9000.0}, {2e7, 3e11}}) {
            ui::ChartView view("Chart");
            view.set_chart({axis, axis, {{.data = {{low, low}, {high, high}}}}});
            QCustomPlot& plot = *view.findChild<QCustomPlot*>();
            for (const QCPAxis* each : {plot.xAxis, plot.yAxis}) expect_labels_at_their_values(plot, *each);
        }
    }
}

TEST_F(Plots, ASweepsLegendNamesStreamsAndThreadsThatDiffer) {
    plan.variation = bench::Axes{bench::Sweep{"n", {8, 20, 50}}};
    show_in_history({run_of("a", plan)});
    auto& plot = get<QCustomPlot>("Throughput plot");
    ASSERT_TRUE(eventually([&] { return plot.graphCount() == 2; }));
    EXPECT_THAT(line_names(plot),
                ElementsAre(testing::EndsWith(", 1 stream, 1 thread"), "Bit matrix, 1024 streams, 2 threads"));
    for (const QCPAxis* axis : {plot.graph(0)->keyAxis(), plot.graph(0)->valueAxis()})
        expect_labels_at_their_values(plot, *axis);
}

TEST_F(Plots, ABarNamesItsThreadsIfTheOthersHadFewer) {
    show_in_history({run_of("a", plan)});
    const auto& plot = get<QCustomPlot>("Throughput plot");
    ASSERT_TRUE(eventually([&] { return plot.findChild<QCPBars*>() != nullptr; }));
    const auto names = plot.findChild<QCPBars*>()->keyAxis()->ticker().dynamicCast<QCPAxisTickerText>();
    EXPECT_TRUE(names->ticks().values().contains("Bit matrix (many streams, 2 threads)"));
}

TEST_F(Plots, ATrendSaysWhenItsRunsHadDifferentThreads) {
    const bench::Plan two{.methods = {"mul-reference"}, .base = {.threads = 2}};
    show_in_history(
        {run_of("a", two), run_of("b", two), run_of("c", {.methods = two.methods, .base = {.threads = 1}})});
    get<QAbstractItemView>("Stored runs").selectAll();
    ASSERT_TRUE(eventually([&] { return find<QWidget>("X axis") != nullptr; }));
    EXPECT_THAT(line_names(get<QCustomPlot>("Throughput plot")), ElementsAre("Reference, 1 to 2 threads"));
}

TEST_F(Plots, AComparisonSaysThatTheMachineDiffered) {
    show_in_history({run_of("a", plan, 5e5, {.cpu_share = 0.5}), run_of("b", plan)});
    click("Compare");
    ASSERT_TRUE(comes_to_say("Comparison caveat", "In 2 cases, the machine's load or speed changed"));
    EXPECT_THAT(column("Compared cases", "B is"), ElementsAre("unclear", "unclear"));
    EXPECT_THAT(column("Compared cases", "Because"),
                testing::Each("the machine differed: A got 50% of the CPU, and B 100%"));
}

}  // namespace
}  // namespace quadlab::test
