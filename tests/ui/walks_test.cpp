// Each kind of user walks through the window, and every view on the way is inspected.
// With QUADLAB_SCREENSHOTS set to a folder, the walks take their time over real plans, and save each view there.
#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QSettings>
#include <QSpinBox>
#include <QTabBar>

#include <set>

#include "tests/ui/clipping.hpp"
#include "tests/ui/window_test.hpp"
#include "ui/security/security_page.hpp"
#include "ui/shared/chart_view.hpp"
#include "ui/shared/labels.hpp"
#include "ui/shared/theme.hpp"

namespace quadlab::test {
namespace {

struct Setting {
    const char* name;
    QSize size;
    bool dark;
    bool presenting;
    bool keyboard_only;
};

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest looks this name up.
void PrintTo(const Setting& setting, std::ostream* out) { *out << setting.name; }

bool is_control(const QWidget* widget) {
    const QWidget* const parent = widget->parentWidget();
    // A control's own parts, such as a spin box's line edit, have no name of their own.
    if (parent->inherits("QAbstractSpinBox") || parent->inherits("QLineEdit") || parent->inherits("QTabBar"))
        return false;
    return widget->isVisible() &&
           std::ranges::any_of(std::array{"QAbstractButton", "QAbstractSpinBox", "QComboBox", "QLineEdit", "QSlider"},
                               [&](const char* kind) { return widget->inherits(kind); });
}

class Walk : public WindowTest, public testing::WithParamInterface<Setting> {
protected:
    Walk() {
        // Each walk starts with the short form that a new user gets.
        window.reset();
        QSettings().remove("benchmark/more");
        restart();
        window->resize(GetParam().size);
        EXPECT_TRUE(QTest::qWaitForWindowActive(window.get()));
        if (ui::theme().dark != GetParam().dark) press("Theme");
        if (!GetParam().presenting) return;
        press("Present");
        // The test's screen has another size than the projector that it stands for.
        window->showNormal();
        window->resize(GetParam().size);
    }

    ~Walk() override { ui::apply_theme(false); }

    static QString gallery() { return qEnvironmentVariable("QUADLAB_SCREENSHOTS"); }

    /// With Tab, and with the arrow keys within a group of buttons.
    void reach(const QWidget& target) const {
        const auto* const button = qobject_cast<const QAbstractButton*>(&target);
        for (int i = 0; i < 100 && !target.hasFocus(); ++i) {
            const auto* const here = qobject_cast<QAbstractButton*>(window->focusWidget());
            const bool in_group =
                button != nullptr && here != nullptr && button->group() != nullptr && button->group() == here->group();
            const bool is_above = in_group && target.y() < here->y();
            QTest::keyClick(window->windowHandle(), !in_group ? Qt::Key_Tab : is_above ? Qt::Key_Up : Qt::Key_Down);
        }
        EXPECT_TRUE(target.hasFocus()) << target.objectName().toStdString();
    }

    void press(const QString& name) const {
        if (!GetParam().keyboard_only) return click(name);
        QApplication::processEvents();
        reach(get<QAbstractButton>(name));
        QTest::keyClick(window->windowHandle(), Qt::Key_Space);
    }

    void enter(const QString& name, const QString& words) const {
        if (GetParam().keyboard_only) reach(get<QWidget>(name));
        type(name, words);
    }

    void inspect(const QString& view) const {
        if (!gallery().isEmpty()) QTest::qWait(500);
        settle_layouts();
        SCOPED_TRACE(view.toStdString());
        if (!gallery().isEmpty()) window->grab().save(gallery() + "/" + GetParam().name + "-" + view + ".png");
        EXPECT_EQ(window->size(), GetParam().size);
        const auto* const pages =
            window->centralWidget()->findChild<QStackedWidget*>(QString(), Qt::FindDirectChildrenOnly);
        EXPECT_EQ(qobject_cast<QScrollArea*>(pages->currentWidget())->verticalScrollBar()->maximum(), 0)
            << "the whole page scrolls";
        for (const std::string& part : clipped_parts(*window)) ADD_FAILURE() << "Clipped: " << part;
        for (const QWidget* widget : window->findChildren<QWidget*>()) {
            const std::string name = widget->objectName().toStdString();
            if (widget->inherits("QLabel")) {
                EXPECT_EQ(widget->accessibleName(), "") << name;  // It would be read in the place of the text.
            }
            if (!is_control(widget)) continue;
            EXPECT_NE(widget->accessibleName(), "") << widget->metaObject()->className();
            EXPECT_NE(widget->toolTip(), "") << name;
        }
    }

    void run_plan_of_choice() const {
        press("Run");
        ASSERT_TRUE(eventually([&] { return text("Run status").starts_with("Finished"); }));
    }

    void run_to_its_end(const QString& name) const {
        press(name);
        ASSERT_TRUE(eventually([&] { return get<QPushButton>(name).text() != "Stop"; }));
    }

    void next_security_view() const {
        if (GetParam().keyboard_only) reach(get<QTabBar>("Security views"));
        QTest::keyClick(&get<QTabBar>("Security views"), Qt::Key_Right);
    }

    void tour_security() const {
        press("Security");
        ASSERT_TRUE(comes_to_say("Security estimate", "bits"));
        ASSERT_TRUE(eventually([&] { return !get<ui::ChartView>("Bits against n").chart().series.empty(); }));
        inspect("security-before");
        if (!gallery().isEmpty()) run_to_its_end("Find the fastest");
        inspect("security");
        press("Figure: Bits against n");
        QWidget* const dialog = get<QLabel>("Preview").window();
        settle_layouts();
        if (!gallery().isEmpty()) QTest::qWait(500);
        if (!gallery().isEmpty()) dialog->grab().save(gallery() + "/" + GetParam().name + "-figure.png");
        dialog->close();
        window->activateWindow();
        ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
        next_security_view();
        inspect("working");

        next_security_view();
        inspect("attack-empty");
        choose("Toy field", "GF(2)");
        enter("Toy n", "8");
        enter("Keystream", "b722 8529 25d4 3e3f");
        press("Attack");
        ASSERT_TRUE(comes_to_say("Attack status", "It started from f0."));
        ASSERT_TRUE(eventually([&] { return get<QLineEdit>("Keystream").isEnabled(); }));
        inspect("attack");

        next_security_view();
        inspect("system-empty");
        window->findChild<ui::SecurityPage*>()->open_system(vector_path("../../resources/examples/gf2.txt"));
        ASSERT_TRUE(comes_to_say("System size", "40 polynomials"));
        ASSERT_TRUE(eventually([&] { return get<QAbstractButton>("Solve").text() == "Solve"; }));
        run_to_its_end("Solve");
        inspect("system");
        click("Estimate by size");
        ASSERT_TRUE(comes_to_say("Shape verdict", "Cheapest method"));
        inspect("system-size");

        next_security_view();
        inspect("reduction-empty");
        if (!gallery().isEmpty()) run_to_its_end("Measure reduction");
        if (!gallery().isEmpty()) run_to_its_end("Attack toys");
        inspect("reduction");
    }
};

TEST_P(Walk, Researcher) {
    press("History");
    inspect("history-empty");
    press("Benchmark");
    inspect("benchmark-empty");
    if (gallery().isEmpty()) {
        press("Open…");
        pick_file(
            home.write("plan.json", R"({"methods": ["mul-clmul", "quad-masked"], "quad": "2,8,8", "max_seconds": 0})"));
        ASSERT_TRUE(eventually([&] { return text("Run status").starts_with("2 cases"); }));
        window->activateWindow();
        ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
    }
    run_plan_of_choice();
    inspect("benchmark");
    press("History");
    ASSERT_TRUE(comes_to_say("Machine and build", "QUAD Lab"));
    inspect("history");
    press("Run again");
    ASSERT_TRUE(eventually([&] { return get<QPushButton>("Run").text() == "Run"; }));
    press("History");
    ASSERT_TRUE(
        eventually([&] { return column("Stored runs", 0).size() == 2 && get<QPushButton>("Compare").isEnabled(); }));
    press("Compare");
    ASSERT_TRUE(comes_to_say("Comparison tally", "matched"));
    inspect("comparison");

    tour_security();
    press("History");
    press("Solver results");
    ASSERT_TRUE(eventually([&] { return !column("Stored answers", 0).empty(); }));
    inspect("records");
    press("Benchmark");
    choose("Plan", ui::to_qt(bench::require_table("tanaka-mul").title));
    if (!gallery().isEmpty()) run_plan_of_choice();
    inspect("reproduce");
}

TEST_P(Walk, ResearcherOfSchemes) {
    choose("Plan", "Public-key schemes");
    EXPECT_THAT(text("Scheme warnings"), testing::HasSubstr("SFLASH is broken"));
    if (gallery().isEmpty()) {
        choose("Scheme", "ABC (s = 2)");
        EXPECT_THAT(text("Scheme warnings"), testing::Not(testing::HasSubstr("SFLASH")));
    } else {
        run_plan_of_choice();
    }
    inspect("schemes");
    choose("Plan", "Hamlet: the FPGA designs");
    if (!gallery().isEmpty()) run_plan_of_choice();
    inspect("fpga");
}

TEST_P(Walk, Lecturer) {
    press("Classroom");
    if (GetParam().presenting) {
        ASSERT_TRUE(comes_to_say("Step position", "Step 1 "));
        inspect("lesson-alone");
        press("Side panel");
    }
    enter("Seed", "2");
    for (int lesson = 1; lesson <= 13; ++lesson) {
        ASSERT_TRUE(comes_to_say("Step position", "Step 1 "));
        ASSERT_EQ(get<QListWidget>("Lessons").currentRow(), lesson - 1);
        for (int step = 1; get<QListWidget>("Lessons").currentRow() == lesson - 1; ++step) {
            inspect(QString("lesson-%1-%2").arg(lesson).arg(step));
            press("Next");
        }
    }
}

TEST_P(Walk, OwnerOfAFile) {
    press("Files");
    inspect("files-empty");
    window->open_file(home.write("thesis.pdf", pattern(300'000)));
    std::filesystem::create_directory(home / "photos");
    home.write("photos/beach.jpg", pattern(200'000));
    window->open_file(home / "photos");
    enter("Passphrase", "plum kettle orbit window seven");
    enter("Passphrase again", "plum kettle orbit window seven");
    press("Start");
    ASSERT_TRUE(eventually([&] { return get<QPushButton>("Start").text() != "Cancel"; }));
    EXPECT_THAT(home.names(), testing::IsSupersetOf({"photos.quad", "thesis.pdf.quad"}));
    inspect("files");
    press("Advanced");
    inspect("files-advanced");
}

TEST_F(WindowTest, NothingIsClippedAtAnyWidth) {
    click("Open…");
    pick_file(
        home.write("plan.json", R"({"methods": ["mul-clmul", "mul-fused-cuda", "quad-masked"], "max_seconds": 0})"));
    ASSERT_TRUE(comes_to_say("Run status", " cases"));
    ASSERT_TRUE(eventually([&] { return get<QComboBox>("Plan").currentText() == "Custom"; }));
    click("Run");
    ASSERT_TRUE(comes_to_say("Run status", "Finished"));
    for (const char* const page : {"Benchmark", "History", "Files", "Security", "Classroom"}) {
        click(page);
        for (int width = 1440; width >= 960; width -= 16) {
            window->resize(width, width * 9 / 16);
            settle_layouts();
            EXPECT_THAT(clipped_parts(*window), testing::IsEmpty()) << page << " at " << width;
        }
    }
}

// The small window fills a screen of 1920 x 1080 at 200%, below its title bar.
INSTANTIATE_TEST_SUITE_P(Screens, Walk,
                         testing::Values(Setting{"light", {1280, 720}, false, false, false},
                                         Setting{"dark", {1280, 720}, true, false, true},
                                         Setting{"presenting", {1280, 720}, false, true, false},
                                         Setting{"small", {960, 520}, true, false, false},
                                         Setting{"large", {1920, 1080}, false, false, false},
                                         Setting{"projector", {1920, 1080}, true, true, false}));

}  // namespace
}  // namespace quadlab::test
