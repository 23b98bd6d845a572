#include "ui/security/security_page.hpp"

#include <QAbstractButton>
#include <QLineEdit>
#include <QSlider>
#include <QTabBar>

#include "tests/ui/window_test.hpp"
#include "ui/security/chart_view.hpp"
#include "ui/security/security_charts.hpp"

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
    choose("Plotted cost", "The underlying problem");
    EXPECT_NEAR(points("Bits against n", "Your choice").at(0).y, 128.5, 0.05);

    show_tab(1);
    type("n", "64");
    EXPECT_TRUE(comes_to_say("The working", "D = 20"));
    type("Term reduction", "16");
    EXPECT_TRUE(comes_to_say("Security estimate", "–139.1 bits"));
}

TEST_F(SecurityTabs, AMeasuredRateReachesThePlotAndTheFinder) {
    type("Wanted level", "10");
    ASSERT_TRUE(eventually([&] {
        return !column("Smallest parameters", 0).empty() && column("Smallest parameters", 0)[0] == "QUAD(2, 20, 20)";
    }));
    EXPECT_EQ(column("Smallest parameters", 3).at(0), "not yet");
    choose("Field", "GF(2)");
    type("n", "20");
    click("Measure");
    ASSERT_TRUE(eventually([&] { return points("Speed against security", "GF(2)").size() == 1; }));
    EXPECT_EQ(points("Speed against security", "Best on both").at(0).x, 10);
    EXPECT_THAT(column("Smallest parameters", 3).at(0), testing::EndsWith("bit/s"));
}

TEST_F(SecurityTabs, BreaksAToyAndRefusesALargeOne) {
    show_tab(2);
    choose("Toy field", "GF(2)");
    type("Toy n", "8");
    type("Keystream", "b722 8529 25d4 3e3f");
    click("Attack");
    EXPECT_TRUE(comes_to_say("Attack status", "It started from f0."));
    EXPECT_EQ(points("Attack plot", "Measured").size(), 1U);
    EXPECT_EQ(points("Attack plot", "Predicted by the estimator").size(), 1U);
    ASSERT_TRUE(eventually([&] { return get<QLineEdit>("Keystream").isEnabled(); }));
    type("Toy n", "160");
    EXPECT_TRUE(comes_to_say("Attack status", "2^161.6"));
}

TEST_F(SecurityTabs, StopsAnAttack) {
    show_tab(2);
    choose("Toy field", "GF(2)");
    type("Toy n", "32");
    type("Keystream", QString(80, '0'));
    click("Attack");
    ASSERT_TRUE(comes_to_say("Attack status", "guesses made"));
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
}

TEST(TradeOffs, AreThePointsThatNothingBeatsOnBothCounts) {
    const auto rated = [](double bits, double rate, std::optional<double> fewer = {}) {
        return ui::RatedEstimate{{.rate = rate}, {.fewer_variables = fewer, .bits = bits}};
    };
    std::vector<double> rates;
    for (const auto& best : ui::best_trade_offs({rated(80, 500), rated(128, 100), rated(100, 90), rated(128, 120),
                                                 rated(200, 110, 120), rated(190, 30)})) {
        rates.push_back(best.measured.rate);
    }
    EXPECT_THAT(rates, testing::ElementsAre(500, 120, 30));
}

}  // namespace
}  // namespace quadlab::test
