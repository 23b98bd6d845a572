#include <QListView>
#include <QMenu>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QXmlStreamReader>
#include <qcustomplot.h>

#include "engine/store/run_store.hpp"
#include "tests/ui/window_test.hpp"
#include "ui/shared/drawing.hpp"

namespace quadlab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class History : public WindowTest {
protected:
    History() {
        const auto run = [](const char* id, const char* day, const char* cpu, double rate, const char* other) {
            return bench::Run{.id = id,
                              .started = std::string(day) + "T12:00:00Z",
                              .complete = true,
                              .plan = {.name = "Products", .methods = {"mul-clmul", other}},
                              .machine = {.cpu = cpu},
                              .results = {{.method = "mul-clmul", .samples = {rate, rate, rate}},
                                          {.method = other, .samples = {1e6}}}};
        };
        stored.import_runs(std::array{run("old", "2020-01-01", "Laptop", 2e9, "mul-normal"),
                                      run("new", "2020-02-01", "Server", 5e9, "mul-reference")});
        click("History");
        EXPECT_TRUE(shows_rate("5.00 Gbit/s"));
    }

    bool shows_rate(const std::string& rate) const {
        return eventually([&] { return std::ranges::count(column("Results", "Rate"), rate) == 1; });
    }

    store::RunStore stored{home / "runs.sqlite"};
};

// Qt gives a widget 640 by 480 pixels until a layout places it.
struct UnplacedWidgets : QObject {
    bool eventFilter(QObject* object, QEvent* event) override {
        const auto* const widget = qobject_cast<QWidget*>(object);
        if (event->type() == QEvent::Show && widget != nullptr && widget->size() == QSize(640, 480))
            names.push_back(widget->metaObject()->className() + (" " + widget->objectName().toStdString()));
        return false;
    }

    std::vector<std::string> names;
};

TEST_F(History, NoWidgetIsShownBeforeItIsLaidOut) {
    click("Benchmark");
    UnplacedWidgets shown;
    qApp->installEventFilter(&shown);
    restart();
    for (const char* page : {"Files", "Security", "Classroom", "History"}) click(page);
    EXPECT_TRUE(shows_rate("5.00 Gbit/s"));
    EXPECT_THAT(shown.names, testing::IsEmpty());
}

TEST_F(History, TheUnitChangesNumberAndLabelTogether) {
    choose("Unit", "MB/s");
    EXPECT_THAT(column("Results", "Rate"), ElementsAre("625 MB/s", "0.125 MB/s"));
    const auto& plot = get<QCustomPlot>("Throughput plot");
    EXPECT_EQ(plot.findChild<QCPBars*>()->dataMainValue(0), 625);
    EXPECT_TRUE(plot.findChild<QCPTextElement*>()->text().endsWith("in MB/s"));
    EXPECT_THAT(exported("Markdown table", "a.md"), HasSubstr("625 MB/s"));
    restart();
    EXPECT_TRUE(shows_rate("625 MB/s"));
}

TEST_F(History, AnExportHasTheColumnsAndTheBaselineOfTheScreen) {
    trigger("Baseline", "Reference");
    trigger("Columns", "With details");
    EXPECT_THAT(column("Results", "Speed-up"), ElementsAre("5000×", "1.00×"));
    EXPECT_THAT(exported("Markdown table", "a.md"),
                testing::AllOf(HasSubstr("| " + headings("Results").join(" | ").toStdString() + " |\n"),
                               HasSubstr("| 5000× |")));
    trigger("Columns", "For a paper");
    trigger("Columns", "Spread");
    EXPECT_THAT(exported("Markdown table", "b.md"), HasSubstr("| Method | Work | Rate | Speed-up | Interval |\n"));
}

TEST_F(History, ANoteStaysTextEverywhereInAnyLocale) {
    QLocale::setDefault(QLocale::German);
    click("Edit…");
    type("Name", " ");
    type("Note", "=<b>\"1\"</b> \\par");
    click("Save");
    EXPECT_TRUE(comes_to_say("Note mistake", "cannot be empty"));
    type("Name", "<i>Mine");
    click("Save");
    EXPECT_TRUE(comes_to_say("Run note", "=<b>\"1\"</b> \\par"));
    EXPECT_EQ(get<QLabel>("Run note").textFormat(), Qt::PlainText);
    EXPECT_EQ(stored.load("new").plan.name, "<i>Mine");
    EXPECT_THAT(exported("CSV", "a.csv"),
                testing::AllOf(HasSubstr(",5000000000.0,"), HasSubstr(R"("'=<b>""1""</b> \par")")));
    EXPECT_THAT(exported("LaTeX table", "a.tex"),
                testing::AllOf(HasSubstr("1.00 & -- & 0.000200"), HasSubstr("\\textless{}i\\textgreater{}Mine")));
    QLocale::setDefault(QLocale::c());
}

TEST_F(History, AnExportAsksBeforeReplacingANameThatItCompleted) {
    home.write("a.csv", "mine");
    const auto export_as_a = [&] {
        get<QPushButton>("Export").menu()->actions().at(1)->trigger();
        pick_file(home / "a");
    };
    export_as_a();
    QTest::keyClick(&get<QPushButton>("Replace"), Qt::Key_Escape);
    EXPECT_THAT(exported("JSON", "later.json"), HasSubstr("results"));
    EXPECT_EQ(read_file(home / "a.csv"), "mine");
    export_as_a();
    click("Replace");
    EXPECT_TRUE(eventually([&] { return read_file(home / "a.csv").starts_with("run,"); }));
}

TEST_F(History, AnExportFollowsTheExtensionOfItsName) {
    EXPECT_THAT(exported("JSON", "R.CSV"), StartsWith("run,"));
    EXPECT_THAT(exported("JSON", "fig.pdf"), StartsWith("%PDF"));
    EXPECT_THAT(exported("CSV", "plain.txt"), StartsWith("run,"));
    trigger("Export", "JSON…");
    pick_file(home / "sheet.xlsx");
    ASSERT_NE(window->findChild<QMessageBox*>(), nullptr);
    EXPECT_THAT(window->findChild<QMessageBox*>()->text().toStdString(), HasSubstr("cannot be saved as a .xlsx file"));
    EXPECT_FALSE(exists(home / "sheet.xlsx"));
}

TEST_F(History, ADamagedResultIsNamedAndTheRestIsShown) {
    stored.put_result("old", 1,
                      {.method = "mul-normal", .samples = {1e6}, .table_bytes = 1, .figures = {{"setup_seconds", -1}}});
    type("Filter", "Laptop");
    EXPECT_TRUE(comes_to_say("History alert", "Result 2 of run 'old' is damaged"));
    EXPECT_THAT(column("Results", "Rate"), ElementsAre("2.00 Gbit/s"));
}

TEST_F(History, APreviewThatIsSmallerThanItsFigureShowsAllOfIt) {
    const ui::Drawing corner{{200, 100},
                             [](QPaintDevice& device) { QPainter(&device).fillRect(180, 80, 20, 20, Qt::black); }};
    const QImage image = rasterise(corner, 0.5);
    EXPECT_EQ(image.size(), QSize(100, 50));
    EXPECT_EQ(image.pixel(97, 47), qRgb(0, 0, 0));
}

TEST_F(History, AFigureHasTheChosenSizeFontTitleAndColours) {
    EXPECT_THAT(exported("PDF report", "b.pdf"),
                testing::AllOf(StartsWith("%PDF"), testing::Not(HasSubstr("/Subtype /Image"))));
    trigger("Export", "Figure…");
    EXPECT_TRUE(eventually([&] { return !get<QLabel>("Preview").pixmap().isNull(); }));
    EXPECT_FALSE(QImage::fromData(QByteArray::fromStdString(exported("PNG", "a.png", "Save as"))).allGray());

    choose("Figure size", "One column, 80 mm");
    type("Figure title", "<b>Mine");
    click("Black and white");
    const QImage picture = QImage::fromData(QByteArray::fromStdString(exported("PNG", "b.png", "Save as")));
    EXPECT_NEAR(picture.width(), 80 / 25.4 * 300, 3);
    EXPECT_NEAR(picture.dotsPerMeterX(), 300 / 0.0254, 1);
    const std::string svg = exported("SVG", "a.svg", "Save as");
    EXPECT_THAT(
        svg, testing::AllOf(HasSubstr(">5.00 Gbit/s</text>"), HasSubstr(">&lt;b&gt;Mine</text>"),
                            testing::Not(HasSubstr("<image")), testing::ContainsRegex("<svg width=\"(79.9|80)[0-9]*mm"),
                            testing::Not(HasSubstr("#3f5bd8"))));
    QXmlStreamReader reader(QByteArray::fromStdString(svg));
    while (!reader.atEnd()) reader.readNext();
    EXPECT_FALSE(reader.hasError());
    EXPECT_THAT(exported("PDF", "a.pdf", "Save as"),
                testing::AllOf(HasSubstr("MediaBox [0 0 227"), testing::Not(HasSubstr("/Subtype /Image"))));
    EXPECT_THAT(exported("Data as CSV", "a.csv", "Save as"),
                HasSubstr(R"("Carry-less SIMD",5000000000.0,"Products over GF(2³²), in bit/s")"));
}

TEST_F(History, ARunOfProductsHasNoEstimateAndItsPlotCanTakeTheWholePage) {
    EXPECT_EQ(find<QLabel>("Security estimate"), nullptr);
    choose("Unit", "s/op");
    EXPECT_THAT(column("Results", "Rate"), ElementsAre("6.40 ns/op", "32.0 µs/op"));
    click("Enlarge plot");
    EXPECT_TRUE(eventually([&] { return get<QCustomPlot>("Throughput plot").size().width() > 1100; }));
    EXPECT_EQ(find<QWidget>("Results"), nullptr);
}

TEST_F(History, SettingUpAgainBringsTheFormBackFromBehindAnEnlargedPlot) {
    click("Run again");
    click("Run");
    ASSERT_TRUE(eventually([&] { return find<QWidget>("Enlarge plot") != nullptr; }));
    click("Enlarge plot");
    EXPECT_EQ(find<QWidget>("Plan"), nullptr);
    click("History");
    click("Set up again");
    EXPECT_NE(find<QWidget>("Plan"), nullptr);
}

TEST_F(History, ARunThatAnotherProgramStoresAppearsAndThreeRunsGetAPlot) {
    click("Compare");
    ASSERT_TRUE(comes_to_say("Run A", "Laptop"));
    click("Swap");
    click("Present");
    EXPECT_EQ(find<QWidget>("Stored runs"), nullptr);
    EXPECT_EQ(find<QWidget>("Compared cases"), nullptr);
    click("Present");
    stored.add_run(
        {.id = "third", .started = "2030-01-01T00:00:00Z", .plan = {.name = "Third", .methods = {"mul-clmul"}}});
    stored.put_result("third", 0, {.method = "mul-clmul", .samples = {7e9}});
    ASSERT_TRUE(eventually([&] { return column("Stored runs", 0).size() == 3; }));
    EXPECT_THAT(text("Run A"), HasSubstr("Server")) << "the comparison stays as the user has swapped it";
    EXPECT_EQ(get<QAbstractItemView>("Stored runs").selectionModel()->selectedRows().size(), 2);
    get<QAbstractItemView>("Stored runs").selectAll();
    ASSERT_TRUE(eventually([&] { return find<QWidget>("X axis") != nullptr; }));
    QMap<double, double> rates;
    const auto& plot = get<QCustomPlot>("Throughput plot");
    for (int i = 0; i < plot.graphCount(); ++i) {
        if (!plot.graph(i)->name().startsWith("Carry-less")) continue;
        for (const QCPGraphData& point : *plot.graph(i)->data()) rates[point.key] = point.value;
    }
    EXPECT_THAT(rates.values(), ElementsAre(2e9, 5e9, 7e9));
}

TEST_F(History, ComparesTwoMachinesAndListsTheUnmatched) {
    click("Compare");
    ASSERT_TRUE(comes_to_say("Run A", "Laptop"));
    EXPECT_EQ(window->focusWidget()->objectName(), "Stored runs");
    EXPECT_THAT(column("Compared cases", 2), ElementsAre("2.50", "–", "–"));
    EXPECT_THAT(column("Compared cases", 4), ElementsAre("faster", "unmatched", "unmatched"));
    click("Swap");
    EXPECT_EQ(column("Compared cases", 2).at(0), "0.400");
    EXPECT_THAT(exported("CSV", "a.csv"), testing::ContainsRegex(",0.4,0.30[0-9]*,0.52[0-9]*,\"slower\","));
}

TEST_F(History, FiltersAndDeletesOnlyAfterConfirmation) {
    type("Filter", "LAPTOP 2020-01");
    ASSERT_TRUE(shows_rate("2.00 Gbit/s"));
    EXPECT_EQ(column("Stored runs", 0).size(), 1U);
    click("Delete…");
    QTest::keyClick(&get<QPushButton>("Delete for good"), Qt::Key_Escape);
    EXPECT_EQ(stored.list().size(), 2U);
    click("Delete…");
    click("Delete for good");
    ASSERT_TRUE(eventually([&] { return column("Stored runs", 0).empty(); }));
    EXPECT_EQ(stored.list().at(0).id, "new");
}

TEST_F(History, AnImportedRunIsMarked) {
    const bench::Run run{
        "far", "2019-01-02T03:04:05Z", true, {.methods = {"mul-clmul"}}, {.cpu = "Cluster", .cores = 1}};
    window->findChild<ui::HistoryPage*>()->import_files(
        {home.write("run.json", export_runs({&run, 1}, bench::Format::json))});
    ASSERT_TRUE(comes_to_say("History alert", "Imported 1 run."));
    ASSERT_TRUE(eventually([&] { return column("Stored runs", 0).size() == 3; }));
    type("Filter", "imported");
    ASSERT_TRUE(eventually([&] { return column("Stored runs", 0).size() == 1; }));
    EXPECT_THAT(column("Stored runs", 0), ElementsAre(testing::EndsWith("Imported · Cluster")));
}

TEST_F(History, RunsAgain) {
    click("Run again");
    EXPECT_TRUE(comes_to_say("Run status", "Finished"));
    EXPECT_THAT(stored.load(stored.list().at(0).id).plan.methods, ElementsAre("mul-clmul", "mul-reference"));
    EXPECT_EQ(stored.list().size(), 3U);
}

}  // namespace
}  // namespace quadlab::test
