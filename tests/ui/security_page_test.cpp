#include "ui/security/security_page.hpp"

#include <QAbstractButton>
#include <QApplication>
#include <QLineEdit>
#include <QSignalSpy>
#include <QSlider>
#include <QSpinBox>
#include <QTabBar>
#include <QTableView>

#include "tests/ui/window_test.hpp"
#include "ui/security/security_charts.hpp"
#include "ui/shared/chart_view.hpp"

namespace quadlab::test {
namespace {

class SecurityTabs : public WindowTest {
protected:
    SecurityTabs() { click("Security"); }

    void show_tab(int index) const { get<QTabBar>("Security views").setCurrentIndex(index); }

    std::vector<ui::ChartPoint> points(const QString& chart, const QString& name) const {
        for (const ui::ChartSeries& series : get<ui::ChartView>(chart).chart().series) {
            if (series.name == name) return series.data;
        }
        return {};
    }
};

TEST_F(SecurityTabs, TheMarkerAndTheWorkingFollowTheSlider) {
    get<QSlider>("Slider for n").setValue(96);
    ASSERT_TRUE(comes_to_say("Security estimate", "≤ 193.5 bits"));
    ASSERT_TRUE(eventually([&] { return !points("Bits against n", "Your choice").empty(); }));
    EXPECT_EQ(points("Bits against n", "Your choice").at(0).x, 96);
    EXPECT_NEAR(points("Bits against n", "Your choice").at(0).y, 193.5, 0.05);
    choose("Plotted cost", "of the underlying problem");
    EXPECT_NEAR(points("Bits against n", "Your choice").at(0).y, 128.5, 0.05);

    show_tab(1);
    type("n", "64");
    EXPECT_TRUE(comes_to_say("The working", "D = 20"));
    type("Term reduction", "16");
    EXPECT_TRUE(comes_to_say("Security estimate", "–139.1 bits"));
}

// The trade-off takes half of the 256 bits of the state, but each of its steps is a whole step of the cipher.
TEST_F(SecurityTabs, TheHeadlineNamesItsAttackWhereAnotherIsCheaper) {
    choose("Field", "GF(2⁴)");
    type("r", "72");
    EXPECT_TRUE(comes_to_say("Attack named", "Smallest count: Time-memory-data trade-off. Fewest bit operations: XL"));
}

TEST_F(SecurityTabs, TheFiguresSortByTheirBits) {
    show_tab(1);
    ASSERT_TRUE(eventually([&] { return !column("Figures", "Bits").empty(); }));
    get<QTableView>("Figures").sortByColumn(2, Qt::AscendingOrder);
    // As text, "1024.00" would come first, and "91.42" last. The trade-off costs half of the state's 2,048 bits.
    EXPECT_EQ(column("Figures", "Figure").front(), "Underlying MQ problem (not an attack)");
    EXPECT_EQ(column("Figures", "Bits").back(), "1024.00");
}

TEST_F(SecurityTabs, AMeasuredRateReachesThePlotAndTheTable) {
    type("Wanted level", "10");
    choose("Field", "GF(2)");
    type("n", "20");
    click("Measure");
    ASSERT_TRUE(comes_to_say("Frontier verdict", "The fastest at 10 bits of the cipher is QUAD(2,20,20)"));
    EXPECT_EQ(points("Speed against security", "Fastest: QUAD(2, 20, 20)").at(0).x, 10);
    EXPECT_THAT(column("Fastest parameters", "Rate").at(0), testing::EndsWith("bit/s"));

    choose("Kind of level", "NIST 1");
    EXPECT_TRUE(comes_to_say("Frontier verdict", "Nothing that has been measured reaches NIST's category 1"));

    // The focus alone chooses no row, and a click does.
    type("n", "30");
    auto& table = get<QTableView>("Fastest parameters");
    QFocusEvent focus(QEvent::FocusIn, Qt::TabFocusReason);
    QApplication::sendEvent(&table, &focus);
    EXPECT_EQ(get<QSpinBox>("n").value(), 30);
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, {5, 5});
    EXPECT_EQ(get<QSpinBox>("n").value(), 20);
}

TEST_F(SecurityTabs, OneClickFillsTheFrontierWhileItMeasures) {
    click("Find the fastest");
    ASSERT_TRUE(eventually([&] { return column("Fastest parameters", 0).size() >= 3; }));
    EXPECT_EQ(get<QAbstractButton>("Find the fastest").text(), "Stop");
    click("Find the fastest");
    ASSERT_TRUE(comes_to_say("Frontier verdict", "128 bits of the cipher"));
    EXPECT_THAT(text("Frontier verdict"), testing::HasSubstr("ended early"));
    click("Figure: Speed against security");
    EXPECT_THAT(exported("Data as CSV", "a.csv", "Save as"),
                testing::ContainsRegex("\"Fastest: [^\"]*\",(12[89]|1[3-9][0-9]|2[0-9][0-9])"));
}

TEST_F(SecurityTabs, TermReductionHasItsSpeedUpItsRangeAndToysThatAreKept) {
    show_tab(4);
    const QString low_end = "If dropped variables count for nothing";
    ASSERT_TRUE(eventually([&] { return !points("Security with term reduction", low_end).empty(); }));
    EXPECT_NEAR(points("Security with term reduction", low_end).back().y, security::estimate({gf2_32, 32, 64}).bits,
                1e-9);
    click("Measure reduction");
    ASSERT_TRUE(eventually([&] { return points("Speed-up from term reduction", "Bitsliced polynomial").size() > 1; }));
    EXPECT_EQ(points("Speed-up from term reduction", "Bitsliced polynomial").front().y, 1);
    click("Measure reduction");
    ASSERT_TRUE(eventually([&] { return get<QAbstractButton>("Attack toys").isEnabled(); }));
    click("Attack toys");
    ASSERT_TRUE(comes_to_say("What the toys show", "times the work"));
    restart();
    EXPECT_TRUE(comes_to_say("What the toys show", "times the work"));
    EXPECT_FALSE(points("Speed-up from term reduction", "Bitsliced polynomial").empty());
}

TEST_F(SecurityTabs, BreaksAToyAndRefusesALargeOne) {
    show_tab(2);
    choose("Toy field", "GF(2)");
    type("Toy n", "8");
    type("Keystream", "b722 8529 25d4 3e3f");
    choose("Algorithm", "Wiedemann");
    click("Attack");
    EXPECT_TRUE(comes_to_say("Attack status", "It started from f0."));
    EXPECT_EQ(points("Attack plot", "Wiedemann: measured").size(), 1U);
    EXPECT_EQ(points("Attack plot", "Wiedemann: predicted, 3λT² for each guess").size(), 1U);
    ASSERT_TRUE(eventually([&] { return get<QLineEdit>("Keystream").isEnabled(); }));
    type("Toy n", "160");
    EXPECT_TRUE(comes_to_say("Attack status", "2^161.6"));

    restart();
    choose("Toy field", "GF(2)");
    EXPECT_TRUE(eventually([&] { return points("Attack plot", "Wiedemann: measured").size() == 1; }));

    click("History");
    click("Solver results");
    EXPECT_TRUE(eventually([&] { return column("Stored attacks", "Toy") == std::vector<std::string>{"QUAD(2,8,8)"}; }));

    get<QTableView>("Stored attacks").selectRow(0);
    const QSignalSpy reloads(get<QTableView>("Stored attacks").model(), &QAbstractItemModel::modelReset);
    click("Security");
    click("History");
    ASSERT_TRUE(eventually([&] { return !reloads.isEmpty(); }));
    click("Delete attack");
    EXPECT_EQ(column("Stored attacks", "Toy").size(), 1);
    click("Delete for good");
    EXPECT_TRUE(eventually([&] { return find<QAbstractButton>("Attack a toy") != nullptr; }));
    EXPECT_FALSE(get<QAbstractButton>("Delete attack").isEnabled());
}

TEST_F(SecurityTabs, StopsAnAttack) {
    show_tab(2);
    choose("Toy field", "GF(2)");
    type("Toy n", "46");
    type("Keystream", QString(80, '0'));
    click("Attack");
    ASSERT_TRUE(comes_to_say("Attack status", " left"));
    click("Attack");
    EXPECT_TRUE(comes_to_say("Attack status", "Stopped."));
}

TEST_F(SecurityTabs, OpensChecksAndSolvesASystem) {
    show_tab(3);
    const auto idle = [&] { return eventually([&] { return get<QAbstractButton>("Solve").text() == "Solve"; }); };
    auto* const page = window->findChild<ui::SecurityPage*>();
    page->open_system(vector_path("../../resources/examples/gf2.txt"));
    ASSERT_TRUE(comes_to_say("System size", "40 polynomials in 20 variables over GF(2)") && idle());
    EXPECT_THAT(column("Hardness", 0), testing::Contains("Crossbred"));
    EXPECT_THAT(text("Cheapest method"), testing::HasSubstr("below NIST's category 1"));
    type("Answer", "[0]");
    click("Check");
    ASSERT_TRUE(comes_to_say("System status", "the system has 20 variables") && idle());
    click("Solve");
    ASSERT_TRUE(comes_to_say("System status", "Solved") && idle());
    EXPECT_EQ(get<QLineEdit>("Answer").text().toStdString() + "\n",
              read_file(vector_path("../../resources/examples/gf2-answer.txt")));

    page->open_system(home.write("<b>bad", "Galois Field : GF(4)\n"));
    EXPECT_TRUE(comes_to_say("System status", "<b>bad', line 1"));
    EXPECT_EQ(text("System name"), "gf2.txt");

    ASSERT_TRUE(idle());
    page->open_system(home.write(
        "small", "Galois Field : GF(7)\nNumber of variables (n) : 2\nNumber of polynomials (m) : 1\n*\n1 3 0 0 2 1 ;"));
    ASSERT_TRUE(comes_to_say("System name", "small"));
    EXPECT_THAT(column("Polynomials", 0), testing::ElementsAre("f₁ = x₁² + 3 x₁x₂ + 2 x₂ + 1"));

    ASSERT_TRUE(idle());
    page->open_system(home.write("sage", "u*v + 3*u + 15\nu^2 - v + 1\nv^2 + u + 4\n2*v^2 + 2*u + 8"));
    ASSERT_TRUE(comes_to_say("System status", "Type the field above"));
    ASSERT_TRUE(eventually([&] {
        return std::ranges::count(page->findChildren<QAbstractButton*>(), "Stop", &QAbstractButton::text) == 0;
    }));
    EXPECT_EQ(text("System name"), "sage");
    type("System field", "31");
    QTest::keyClick(&get<QLineEdit>("System field"), Qt::Key_Return);
    ASSERT_TRUE(comes_to_say("System size", "after taking out 1 dependent row") && idle());
    click("Solve");
    ASSERT_TRUE(comes_to_say("System status", "Solved"));
    EXPECT_EQ(get<QLineEdit>("Answer").text(), "[2, 5]");
}

TEST_F(SecurityTabs, AnEmptyTabHasItsButtonAndASolvedSystemIsKept) {
    click("History");
    click("Solver results");
    click("Solve a system");
    click("Open an example");
    ASSERT_TRUE(comes_to_say("System size", "polynomials"));
    ASSERT_TRUE(eventually([&] { return get<QAbstractButton>("Solve").text() == "Solve"; }));
    click("Solve");
    ASSERT_TRUE(comes_to_say("System status", "kept in History"));
    EXPECT_THAT(text("System status"), testing::ContainsRegex("and 2.* products"));
    const std::string name = text("System name");
    const std::string answer =
        read_file(vector_path("../../resources/examples/" + name.substr(0, name.find('.')) + "-answer.txt"));
    restart();
    click("History");
    click("Solver results");
    ASSERT_TRUE(eventually([&] { return column("Stored answers", "File") == std::vector{name}; }));
    EXPECT_EQ(column("Stored answers", "Answer").at(0) + "\n", answer);

    click("Attack a toy");
    click("Fill: Attack plot");
    EXPECT_TRUE(eventually([&] { return column("Attacks", 0).size() > 1; }));
}

TEST_F(SecurityTabs, EstimatesASystemFromItsSizeAlone) {
    show_tab(3);
    click("Estimate by size");
    type("Shape variables", "500");
    type("Shape polynomials", "20");
    ASSERT_TRUE(comes_to_say("Shape verdict", "Cheapest method: Kipnis, Patarin and Goubin's method"));
    EXPECT_THAT(column("Shape hardness", 0), testing::Contains("Exhaustive search"));
    const QWidget& figures = get<QWidget>("Shape hardness");
    type("Shape field", "6");
    EXPECT_TRUE(eventually([&] { return !figures.isVisible(); }));
}

// With a^4 = a + 1, the inverse of a is a^3 + 1.
TEST_F(SecurityTabs, AsksForAGeneratorAndSaysWhatItReadWithEachVerdict) {
    show_tab(3);
    auto* const page = window->findChild<ui::SecurityPage*>();
    const auto ends_with = [&](const char* words) {
        return comes_to_say("System status", words) && eventually([&] {
                   return std::ranges::count(page->findChildren<QAbstractButton*>(), "Stop", &QAbstractButton::text) ==
                          0;
               });
    };
    const auto enter = [&](const char* name, const char* value) {
        type(name, value);
        QTest::keyClick(&get<QLineEdit>(name), Qt::Key_Return);
    };
    page->open_system(home.write("named", "a*u + a^2\nu*v + 1\n"));
    ASSERT_TRUE(ends_with("Type the field above"));
    enter("System field", "16");
    ASSERT_TRUE(ends_with("line 1, column 1: 'a' may be a variable, or the generator"));
    enter("System generator", "a");
    ASSERT_TRUE(ends_with("so that is Sage's"));
    const std::string reading = "2 polynomials in 2 variables (u, v) over GF(2)[x] / x^4 + x + 1, with the generator a";
    EXPECT_THAT(column("Polynomials", 0), testing::ElementsAre("f₁ = 0x2 u + 0x4", "f₂ = u v + 1"));
    click("Solve");
    ASSERT_TRUE(ends_with("Solved") && ends_with(reading.c_str()));
    EXPECT_EQ(get<QLineEdit>("Answer").text(), "[2, 9]");
    enter("Answer", "(a, a^3 + 1)");
    EXPECT_TRUE(ends_with("Right") && ends_with(reading.c_str()));
    enter("Answer", "(a, a^3)");
    EXPECT_TRUE(ends_with("Wrong") && ends_with(reading.c_str()));

    page->open_system(home.write("none", "GF(3)\nx^2 + 1"));
    ASSERT_TRUE(comes_to_say("System name", "none") && ends_with(""));
    click("Solve");
    EXPECT_TRUE(ends_with("no solution. The system was read as 1 polynomial in 1 variable (x) over GF(3)."));
}

}  // namespace
}  // namespace quadlab::test
