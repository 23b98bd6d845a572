// The plots' colours for every reader, and the check for clipped text that the walks rely on.
#include <gmock/gmock.h>

#include <QTest>
#include <qcustomplot.h>

#include <numeric>

#include "tests/ui/clipping.hpp"
#include "ui/shared/chart_view.hpp"
#include "ui/shared/theme.hpp"

namespace quadlab::test {
namespace {

using Triple = std::array<double, 3>;

Triple times(const std::array<Triple, 3>& matrix, const Triple& vector) {
    Triple product{};
    for (std::size_t i = 0; i < 3; ++i)
        product.at(i) =
            std::clamp(std::inner_product(vector.begin(), vector.end(), matrix.at(i).begin(), 0.0), 0.0, 1.1);
    return product;
}

Triple linear_light(const QColor& colour) {
    const auto decode = [](double value) {
        return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    };
    return {decode(colour.redF()), decode(colour.greenF()), decode(colour.blueF())};
}

/// CIELAB, for sRGB and its white.
Triple lab(const Triple& light) {
    const Triple xyz = times({{{0.4124, 0.3576, 0.1805}, {0.2126, 0.7152, 0.0722}, {0.0193, 0.1192, 0.9505}}}, light);
    const auto curve = [](double t) { return t > 0.008856 ? std::cbrt(t) : 7.787 * t + 16.0 / 116; };
    const double y = curve(xyz[1]);
    return {116 * y - 16, 500 * (curve(xyz[0] / 0.9505) - y), 200 * (y - curve(xyz[2] / 1.089))};
}

/// By the matrix of Machado, Oliveira and Fernandes, 2009, at full severity.
Triple with_deuteranopia(const QColor& colour) {
    return lab(
        times({{{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}}},
              linear_light(colour)));
}

void expect_distinct_series(double least_difference) {
    const auto& series = ui::theme().series;
    for (std::size_t i = 0; i < series.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            SCOPED_TRACE((series.at(i).name() + " and " + series.at(j).name()).toStdString());
            const Triple a = with_deuteranopia(series.at(i));
            const Triple b = with_deuteranopia(series.at(j));
            EXPECT_GE(std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]), least_difference);
            EXPECT_GE(std::abs(lab(linear_light(series.at(i)))[0] - lab(linear_light(series.at(j)))[0]), 7);
        }
    }
}

TEST(Looks, TheSeriesStayApartWithDeuteranopiaAndInGrey) {
    for (const bool dark : {true, false}) {
        ui::apply_theme(dark);
        expect_distinct_series(20);
    }
    const ui::PaperColours greys(true);
    expect_distinct_series(10);
}

TEST(Looks, ClippedTextIsFound) {
    QLabel* const number = ui::named(ui::label("598 Mbit/s"), "Rate", {});
    QComboBox* const box = ui::combo_box("Baseline", {}, {"first product"});
    auto* const plot = ui::named(new QCustomPlot, "Plot", {});
    plot->xAxis->setLabel(QString("long ").repeated(30) + "label");
    const std::unique_ptr<QWidget> page(ui::panel(ui::column({number, box, plot})));
    page->setFixedSize(300, 300);
    for (QWidget* part : std::initializer_list<QWidget*>{number, box}) part->setFixedWidth(45);
    page->show();
    EXPECT_THAT(clipped_parts(*page), testing::UnorderedElementsAre("Rate: 598 Mbit/s", "Baseline: first product",
                                                                    testing::StartsWith("Plot: long")));
}

TEST(Looks, ANarrowChartWrapsItsLabelsAndKeepsItsGuidesInside) {
    ui::ChartView view("Chart");
    const QString words = "a label that is longer than any axis of this chart";
    view.set_chart({{.label = words, .guides = {128}},
                    {.label = words, .guides = {128}},
                    {{words, ui::ChartSeries::points, 0, {{20, 20}, {100, 100}}}}});
    view.setFixedSize(220, 260);
    view.show();
    EXPECT_TRUE(QTest::qWaitForWindowExposed(&view));
    EXPECT_THAT(clipped_parts(view), testing::IsEmpty());
}

}  // namespace
}  // namespace quadlab::test
