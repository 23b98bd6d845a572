#include <QComboBox>
#include <QHeaderView>
#include <QTableView>
#include <QTreeWidget>
#include <qcustomplot.h>

#include "engine/store/run_store.hpp"
#include "tests/support/shell.hpp"
#include "tests/ui/window_test.hpp"
#include "ui/benchmark/bench_controller.hpp"
#include "ui/history/history_page.hpp"

namespace quadlab::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

class Benchmark : public WindowTest {
protected:
    void tick_only(const QString& title) const {
        auto& list = get<QTreeWidget>("Methods");
        click("Tick all or none");
        for (QTreeWidgetItem* item : list.findItems(title, Qt::MatchRecursive)) {
            if (item->isHidden()) continue;
            list.setCurrentItem(item, 0);
            QTest::keyClick(&list, Qt::Key_Space);
        }
    }

    void wait_for_end() const {
        ASSERT_TRUE(eventually([&] { return get<QPushButton>("Run").text() == "Run"; }));
    }

    std::multiset<double> plotted_bars(bool recorded = false) const {
        std::multiset<double> rates;
        for (const QCPBars* bar : get<QCustomPlot>("Throughput plot").findChildren<QCPBars*>()) {
            if (bar->name().startsWith("Recorded") == recorded) rates.insert(bar->dataMainValue(0));
        }
        return rates;
    }

    bench::Run stored_run() const {
        const store::RunStore store(home / "runs.sqlite");
        return store.load(store.list().at(0).id);
    }
};

TEST_F(Benchmark, OneClickPlotsARunThatIsStillThereAfterARestart) {
    click("Run");
    ASSERT_TRUE(eventually([&] { return find<QCustomPlot>("Throughput plot") != nullptr && !plotted_bars().empty(); }));
    EXPECT_EQ(get<QPushButton>("Run").text(), "Stop");
    wait_for_end();

    std::multiset<double> stored;
    for (const bench::Result& result : stored_run().results) {
        if (const auto summary = result.summary()) stored.insert(summary->median);
    }
    EXPECT_GE(stored.size(), 6U);
    EXPECT_TRUE(eventually([&] { return plotted_bars() == stored; }));
    const std::vector<std::string> rates = column("Results", "Rate");
    EXPECT_EQ(rates.size(), stored.size() + plotted_bars(true).size());
    if (const std::string reason = find_device(DeviceKind::cuda).unavailable; !reason.empty()) {
        EXPECT_GE(plotted_bars(true).size(), 2U);
        EXPECT_THAT(column("Results", "Method"), Contains("Recorded GPU: Bit matrix"));
        EXPECT_THAT(column("Results", "Flags"), Contains(testing::StartsWith("recorded")));
        trigger("Columns", "With details");
        EXPECT_THAT(column("Results", "Recorded on"), Contains(testing::ContainsRegex("NVIDIA H.*, QUAD Lab 0")));
        trigger("Columns", "The usual ones");
        EXPECT_THAT(exported("CSV", "quick.csv"), testing::ContainsRegex("\"gpu\",\"QUAD Lab 0"));
        EXPECT_THAT(exported("JSON", "quick.json"), testing::Not(HasSubstr("\"recorded_with\": \"")));
        click("Recorded results");
        // The legend is empty now, and must not take the axes' width with it.
        EXPECT_TRUE(eventually([&] { return plotted_bars(true).empty(); }));
        get<QCustomPlot>("Throughput plot").replot();
        EXPECT_GT(get<QCustomPlot>("Throughput plot").axisRect()->width(), 150);
        EXPECT_THAT(text("Skipped cases"), HasSubstr(reason));
    }

    restart();
    click("History");
    EXPECT_TRUE(eventually([&] { return column("Results", "Rate") == rates; }));
    EXPECT_THAT(column("Stored runs", 0), testing::ElementsAre(HasSubstr("Quick comparison")));
    EXPECT_EQ(plotted_bars(), stored);
    EXPECT_THAT(text("Machine and build"), HasSubstr(cpu_device().name));
    EXPECT_TRUE(eventually([&] { return text("Security estimate") == "≤ 139.1 bits"; }));
}

TEST_F(Benchmark, StopKeepsWhatHasFinished) {
    choose("Plan", "Speed against n");
    click("Run");
    ASSERT_TRUE(eventually([&] { return column("Results", 0).size() >= 2; }));
    click("Run");
    wait_for_end();
    EXPECT_THAT(text("Run status"), HasSubstr("Stopped"));
    const bench::Run run = stored_run();
    EXPECT_FALSE(run.complete);
    EXPECT_EQ(run.results.front().status, bench::Status::measured);
    EXPECT_LT(run.results.size(), 20U);
}

TEST_F(Benchmark, MeasuresWholeFilesBesideTheAutomaticChoice) {
    choose("Plan", "Encryption against file size");
    type("Sweep values", "1K");
    click("Run");
    wait_for_end();
    EXPECT_EQ(column("Results", 0).at(0), "Automatic choice");
    EXPECT_THAT(column("Results", 1), testing::Each("QUAD(2⁴,64,64), file size 1 KiB"));
    EXPECT_EQ(stored_run().results.at(0).status, bench::Status::measured);
}

TEST_F(Benchmark, ClosingInMidRunEndsItAsPartial) {
    click("Run");
    ASSERT_TRUE(eventually([&] { return !column("Results", 0).empty(); }));
    restart();
    EXPECT_FALSE(stored_run().complete);
}

TEST_F(Benchmark, TheEstimateFollowsTheControls) {
    type("n", "96");
    type("r", "96");
    EXPECT_TRUE(eventually(
        [&] { return text("Security estimate") == "≤ 193.5 bits" && text("Underlying MQ problem") == "128.5"; }));
    choose("Field", "GF(2)");
    type("n", "160");
    type("r", "160");
    EXPECT_TRUE(
        eventually([&] { return text("Security estimate") == "≤ 80.0 bits" && text("XL with guessing") == "161.6"; }));
    EXPECT_NE(text("Underlying MQ, by Crossbred"), "");  // It is the cheapest way to solve the underlying problem.
    EXPECT_EQ(get<QComboBox>("Plan").currentText(), "Custom");
}

TEST_F(Benchmark, TheEstimateBesideAPlotIsThatOfItsRun) {
    choose("Experiment", "Products over GF(2³²)");
    EXPECT_EQ(find<QLabel>("Security estimate"), nullptr);
    choose("Plan", "Speed against streams");
    click("Run");
    ASSERT_TRUE(eventually([&] { return !column("Results", 0).empty(); }));
    click("Run");
    wait_for_end();
    choose("Plan", "Against other libraries");
    EXPECT_EQ(window->findChild<ui::BenchmarkPage*>()->findChild<ui::SecurityPanel*>()->parameters(),
              (Parameters{gf2_32, 64, 64}));
    EXPECT_TRUE(comes_to_say("Security estimate", "≤ 139.1 bits"));
}

TEST_F(Benchmark, ARowWithAMarkerForEachDeviceKeepsItsBarInTheMiddle) {
    click("Open…");
    pick_file(home.write("plan.json",
                         R"({"methods": ["mul-polynomial", "mul-polynomial-cuda"], "cards": ["cuda:9"],
                       "max_seconds": 0, "note": "Two markers"})"));
    ASSERT_TRUE(comes_to_say("About the plan", "Two markers"));
    click("Run");
    wait_for_end();
    click("Recorded results");
    click("Published figures");
    const auto& plot = get<QCustomPlot>("Throughput plot");
    ASSERT_TRUE(eventually([&] { return plot.graphCount() == 2; }));
    EXPECT_EQ(plot.findChild<QCPBars*>()->dataMainKey(0), 0);
}

TEST_F(Benchmark, TheEstimatesValuesFitAfterPresentingOnAnotherPage) {
    ASSERT_TRUE(comes_to_say("XL with guessing", "139.1"));
    for (const char* name : {"Present", "Classroom", "Present", "Benchmark"}) click(name);
    const QLabel& value = get<QLabel>("XL with guessing");
    settle_layouts();
    EXPECT_EQ(value.visibleRegion().boundingRect(), value.rect());
}

TEST_F(Benchmark, TheEstimateSaysWhenItCoversOneCaseOfASweep) {
    choose("Sweep", "n");
    type("Sweep values", "8, 64");
    EXPECT_THAT(text("Security scope"), HasSubstr("for the last case"));
    choose("Sweep", "threads");
    EXPECT_EQ(find<QLabel>("Security scope"), nullptr);
}

TEST_F(Benchmark, AMistakeIsFlaggedWithTheAllowedRange) {
    choose("Sweep", "n");
    type("Sweep values", "8, 999");
    EXPECT_THAT(text("Plan mistake"), HasSubstr("from 1 to 128"));
    EXPECT_FALSE(get<QPushButton>("Run").isEnabled());
    type("Sweep values", "8");
    EXPECT_TRUE(get<QPushButton>("Run").isEnabled());
    tick_only("nothing");
    EXPECT_THAT(text("Plan mistake"), HasSubstr("at least one method"));
    type("r", "999");
    EXPECT_THAT(text("Plan mistake"), HasSubstr("r is 999, but over GF(2³²) it must be from 1 to 256"));
}

TEST_F(Benchmark, ASweepIsDrawnAsALineAndCanBeSetUpAgain) {
    choose("Sweep", "n");
    type("Sweep values", "8, 4");
    tick_only("Masked columns");
    click("Run");
    wait_for_end();
    const auto& plot = get<QCustomPlot>("Throughput plot");
    ASSERT_TRUE(eventually([&] { return plot.graphCount() == 1 && plot.graph(0)->dataCount() == 2; }));
    EXPECT_EQ(plot.graph(0)->dataMainKey(0), 4);
    choose("Plot style", "Samples");
    EXPECT_EQ(plot.graph(0)->dataCount(),
              stored_run().results[0].samples.size() + stored_run().results[1].samples.size() + 1);

    choose("Plan", "Quick comparison");
    click("History");
    ASSERT_TRUE(eventually([&] { return !column("Results", 0).empty(); }));
    click("Set up again");
    EXPECT_EQ(get<QLineEdit>("Sweep values").text(), "8, 4");
}

TEST_F(Benchmark, TheTableSortsComparesAndExplains) {
    const auto result = [](const char* method, double rate) {
        return bench::Result{.method = method, .samples = {rate}};
    };
    store::RunStore store(home / "runs.sqlite");
    store.add_run(
        {.id = "a", .plan = {.name = "<b>mine</b>", .methods = {"mul-reference", "mul-clmul", "mul-polynomial"}}});
    store.put_result("a", 0, result("mul-reference", 9e8));
    store.put_result("a", 1, result("mul-clmul", 3.6e10));
    store.put_result("a", 2, result("mul-polynomial", 4.5e9));
    click("History");
    ASSERT_TRUE(eventually([&] { return !column("Results", 0).empty(); }));
    EXPECT_THAT(column("Results", "Speed-up"), testing::ElementsAre("1.00×", "40.0×", "5.00×"));

    auto& table = get<QTableView>("Results");
    QTest::mouseClick(table.horizontalHeader()->viewport(), Qt::LeftButton, {},
                      {table.columnViewportPosition(static_cast<int>(headings("Results").indexOf("Rate"))) + 20, 8});
    EXPECT_THAT(column("Results", "Rate"), testing::ElementsAre("900 Mbit/s", "4.50 Gbit/s", "36.0 Gbit/s"));
    trigger("Baseline", "Polynomial basis");
    EXPECT_THAT(column("Results", "Speed-up"), testing::ElementsAre("0.200×", "1.00×", "8.00×"));
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, {20, table.rowViewportPosition(2) + 5});
    EXPECT_THAT(text("Method note"), HasSubstr("Barrett"));
}

TEST_F(Benchmark, HistoryImportsAGpuRunAndOpensIt) {
    const auto file =
        home.write("gpu.json", R"({"schema": 1, "id": "g", "started": "2020-01-01T00:00:00Z", "complete": true,
        "plan": {"name": "Elsewhere", "methods": ["mul-normal-cuda"]},
        "machine": {"cores": 4, "gpus": ["<b>Made-up card</b>"]},
        "results": [{"method": "mul-normal-cuda", "workload": "mul", "device": "cuda", "threads": 1, "constant_time": true,
                     "status": "measured", "samples": [2e9]}]})");
    store::RunStore(home / "runs.sqlite").add_run({.id = "newer", .started = "2026-01-01T00:00:00Z"});
    click("History");
    auto* const page = window->findChild<ui::HistoryPage*>();
    page->import_files({file});
    ASSERT_TRUE(eventually([&] { return column("Results", "Rate") == std::vector<std::string>{"2.00 Gbit/s"}; }));
    EXPECT_THAT(text("Machine and build"), HasSubstr("<b>Made-up card</b>"));
    EXPECT_NE(find<QPushButton>("Import…"), nullptr);
    page->import_files({home.write("bad.json", "{")});
    EXPECT_TRUE(eventually([&] { return text("History alert").find("not JSON") != std::string::npos; }));
    EXPECT_EQ(column("Stored runs", 0).size(), 2U);
}

TEST_F(Benchmark, ADamagedDatabaseIsReportedAndTheRunGoesOn) {
    home.write("runs.sqlite", pattern(3000));
    choose("Experiment", "Products over GF(2³²)");
    tick_only("Reference");
    click("Run");
    wait_for_end();
    EXPECT_THAT(column("Results", "OK"), Contains("✓"));
    EXPECT_THAT(text("Run alert"), testing::AllOf(HasSubstr("not in History"), HasSubstr("is saved as")));
    click("History");
    EXPECT_TRUE(eventually([&] { return text("History alert").find("not a database") != std::string::npos; }));
    EXPECT_TRUE(read_file(home / "runs.sqlite") == pattern(3000));
}

TEST_F(Benchmark, AMethodHasOneRowWithATickForEachDevice) {
    auto& list = get<QTreeWidget>("Methods");
    const auto shown = [&](const QString& start) {
        return std::ranges::count(list.findItems(start, Qt::MatchRecursive | Qt::MatchStartsWith), false,
                                  &QTreeWidgetItem::isHidden);
    };
    EXPECT_EQ(shown("Bitsliced"), 1);
    const QTreeWidgetItem* const row = list.findItems("Bitsliced polynomial", Qt::MatchRecursive).at(0);
    EXPECT_EQ(row->checkState(1), Qt::Checked);
    EXPECT_EQ(row->checkState(2), Qt::Checked);
    if (const std::string reason = find_device(DeviceKind::cuda).unavailable; !reason.empty()) {
        EXPECT_TRUE(list.isColumnHidden(2));
        click("Devices that cannot run");
        EXPECT_FALSE(list.isColumnHidden(2));
        EXPECT_THAT(text("Why devices cannot run"), HasSubstr(reason.substr(1)));
    }
    click("Show all methods");
    EXPECT_EQ(shown("Bitsliced"), 4);  // Two bases, as products and in the pipeline.
    EXPECT_EQ(shown("QUAD4"), 0);

    choose("Plan", "Speed against n");
    choose("Field", "GF(2)");
    EXPECT_EQ(shown("QUAD4"), 1);
}

TEST_F(Benchmark, HistoryComparesALoneRunWithARecordedOne) {
    store::RunStore store(home / "runs.sqlite");
    store.add_run({.id = "a", .plan = {.name = "mine", .methods = {"mul-polynomial-bitsliced"}}});
    store.put_result("a", 0, {.method = "mul-polynomial-bitsliced", .samples = {4e10}});
    click("History");
    ASSERT_TRUE(eventually([&] { return !column("Results", 0).empty(); }));
    EXPECT_EQ(column("Stored runs", 0).size(), 1U);
    click("Compare");
    ASSERT_TRUE(comes_to_say("Comparison tally", "1 case matched"));
    EXPECT_THAT(text("Run A"), HasSubstr("Recorded"));
    EXPECT_THAT(column("Compared cases", "Method"), Contains("Recorded GPU / CPU: Bitsliced polynomial"));
    EXPECT_FALSE(get<QPushButton>("Delete…").isEnabled());
}

TEST_F(Benchmark, APapersTableShowsItsFiguresAsMarkersBesideTheMeasuredOnes) {
    choose("Plan", "Hamlet: QUAD1 to QUAD4");
    tick_only("QUAD4: hoisted loops");
    click("Run");
    wait_for_end();
    EXPECT_THAT(column("Results", "Work"), testing::ElementsAre("QUAD(2,128,128), 32-bit", "QUAD(2,128,128), 64-bit"));
    EXPECT_THAT(column("Results", "Published"), testing::ElementsAre("845 kbit/s", "1.25 Mbit/s"));
    const auto marked = [&] {
        std::set<double> rates;
        for (const QCPGraph* marker : get<QCustomPlot>("Throughput plot").findChildren<QCPGraph*>())
            rates.insert(marker->dataMainValue(0));
        return rates;
    };
    EXPECT_TRUE(eventually([&] { return marked() == std::set{0.845e6, 1.25e6, 2.19e6, 3.298e6, 3.302e6}; }));
    EXPECT_THAT(column("Results", "Published on"), testing::Each("Core 2 Duo, 3.0 GHz"));
    click("Published figures");
    EXPECT_TRUE(eventually([&] { return marked().empty() && plotted_bars().size() == 2; }));

    restart();
    EXPECT_EQ(get<QComboBox>("Plan").currentText(), "Hamlet: QUAD1 to QUAD4");
    QTest::keyClick(&get<QComboBox>("Plan"), Qt::Key_End);
    choose("Word bits", "32");
    type("Term reduction", "3");
    click("Run");
    wait_for_end();
    EXPECT_THAT(column("Results", "Work"), testing::ElementsAre("QUAD(2,128,128) reduced by 3, 32-bit"));
    const store::RunStore store(home / "runs.sqlite");
    const bench::Result result = store.load(store.list().at(0).id).results.at(0);
    EXPECT_EQ(result.quad, (Parameters{gf2, 128, 128, 3}));
    EXPECT_EQ(result.word_size, WordSize::bits32);
}

TEST_F(Benchmark, ASavedPlanRunsInTheCliAndOpensAgain) {
    choose("Sweep", "term reduction");
    type("n", "6");
    type("Sweep values", "0, 2");
    tick_only("Masked columns");
    click("Save…");
    pick_file(home / "plan.json");
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(home / "plan.json"); }));
    const Record run =
        flatten_json(Shell().output("\"$Q\" bench plan --json --db db " + (home / "plan.json").string()));
    EXPECT_EQ(run.at("results/1/quad"), "2^32,6,64");
    EXPECT_EQ(run.at("results/1/reduce"), "2");

    choose("Plan", "Quick comparison");
    click("Open…");
    pick_file(home.write("bad.json", R"({"method": 1})"));
    EXPECT_TRUE(comes_to_say("Run alert", "no key 'method'"));
    click("Open…");
    pick_file(home / "plan.json");
    EXPECT_TRUE(eventually([&] { return get<QComboBox>("Sweep").currentText() == "term reduction"; }));
    EXPECT_EQ(get<QLineEdit>("Sweep values").text(), "0, 2");
}

TEST_F(Benchmark, EditingALoadedPlanKeepsAllOfIt) {
    const std::string plan = R"({"name": "Mine", "note": "On battery", "methods": ["quad-nested", "quad-masked"],
        "quad": "2,8,8", "device": "cpu", "seed": 7, "blocks": 3, "max_seconds": 0.25, "threads": )";
    click("Open…");
    pick_file(home.write("plan.json", plan + "1}"));
    ASSERT_TRUE(comes_to_say("About the plan", "On battery"));
    type("Threads", "2");
    click("Save…");
    pick_file(home / "edited.json");
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(home / "edited.json"); }));
    const Record saved = flatten_json(read_file(home / "edited.json"));
    for (const auto& [key, value] : flatten_json(plan + "2}")) EXPECT_EQ(saved.at(key), value) << key;
}

TEST_F(Benchmark, EachExperimentAndEachSweepGivesAValidPlan) {
    choose("Plan", "Against other libraries");
    for (const char* name : {"Experiment", "Sweep"}) {
        const auto& box = get<QComboBox>(name);
        for (int i = box.count() - 1; i >= 0; --i) {
            choose(name, box.itemText(i));
            EXPECT_THAT(text("Plan mistake"), testing::AnyOf("", HasSubstr("can run here")))
                << box.itemText(i).toStdString();
        }
    }
}

TEST_F(Benchmark, EveryReadyMadePlanIsValid) {
    const std::vector<bench::Plan> plans = ui::ready_made_plans();
    EXPECT_GE(plans.size(), 4U);
    for (const bench::Plan& plan : plans) EXPECT_GE(place(expand(plan)).size(), plan.methods.size()) << plan.name;
}

}  // namespace
}  // namespace quadlab::test
