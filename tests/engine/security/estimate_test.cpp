#include "engine/security/estimate.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "engine/security/binary_solvers.hpp"
#include "engine/security/figures.hpp"
#include "engine/security/level.hpp"
#include "kernels/api/error.hpp"
#include "tests/support/support.hpp"

namespace quadlab::security {
namespace {

XlCost known(const std::optional<XlCost>& cost) { return cost.value_or(XlCost{}); }

TEST(Security, MatchesTheKnownAnswers) {
    for (const test::Record& vector : test::read_vectors("security.json")) {
        SCOPED_TRACE(vector.at("quad"));
        const auto number = [&](const char* key) { return std::stod(vector.at(key)); };
        const Estimate result = estimate(parse_parameters(vector.at("quad")));
        EXPECT_EQ(known(result.xl).degree, number("xl/degree"));
        EXPECT_NEAR(known(result.xl).bits, number("xl/bits"), 0.01);
        EXPECT_EQ(known(result.xl_with_guessing).guessed, number("xl_with_guessing/guessed"));
        EXPECT_NEAR(known(result.xl_with_guessing).bits, number("xl_with_guessing/bits"), 0.01);
        EXPECT_EQ(known(result.underlying_mq).degree, number("underlying_mq/degree"));
        EXPECT_EQ(known(result.underlying_mq).guessed, number("underlying_mq/guessed"));
        EXPECT_NEAR(known(result.underlying_mq).bits, number("underlying_mq/bits"), 0.01);
        EXPECT_EQ(result.generic, number("generic/bits"));
        EXPECT_NEAR(
            result.bits,
            std::min({number("xl_with_guessing/bits"), number("generic/bits"), known(result.xl_later_steps).bits}),
            0.01);
    }
}

// The figures were computed apart from this code, with exact series.
TEST(Security, TakesLaterStepsWhereTheyLowerTheDegree) {
    for (const auto& [n, two_steps, all_steps] :
         {std::tuple{79U, 167.7, 163.5}, {124U, 244.5, 240.1}, {96U, 193.5, 193.5}}) {
        const Estimate result = estimate({gf2_32, n, n});
        EXPECT_NEAR(known(result.xl).bits, two_steps, 0.05);
        EXPECT_NEAR(result.bits, all_steps, 0.05);
        EXPECT_STREQ(result.fewest.name, n == 96 ? attacks::xl.name : attacks::later_steps.name);
    }
}

TEST(Security, GivesThePapersTable4) {
    EXPECT_NEAR(estimate({gf2_32, 32, 32}).paper.value_or(0), 77.8, 0.05);
    EXPECT_NEAR(estimate({gf2_32, 48, 48}).paper.value_or(0), 104.4, 0.05);
    EXPECT_NEAR(estimate({gf2_32, 64, 64}).paper.value_or(0), 134.0, 0.05);
    EXPECT_FALSE(estimate({gf2_8, 20, 20}).paper);
}

TEST(Security, GivesTheUnderlyingCostsBehindThePapersTable6) {
    const auto unguessed = [](Field field, std::size_t n) {
        return known(xl_costs(field.order(), n, std::array{Equations{2, 2 * n}}).plain).bits;
    };
    EXPECT_NEAR(unguessed(gf2_8, 20), 40.8, 0.05);
    EXPECT_NEAR(unguessed(gf2_4, 40), 68.3, 0.05);
    EXPECT_NEAR(unguessed(gf2, 160), 139.4, 0.05);
    EXPECT_NEAR(unguessed(gf2, 128), 117.1, 0.05);
}

// With n = 2 and r = 1 the degrees are 2, 4, 8 and 16. G(t) = (1+t)(1+t+t^2+t^3)(1 - t^8)(1 - t^16) / (1 - t) has the
// coefficients 1, 3, 5, 7, 8, 8, 8, 8, 7, 5, 3, 1, 0. So D = 12, T = C(14, 2) = 91 and lambda = 6.
TEST(Security, TakesMoreStepsOfKeystreamWhenRIsSmall) {
    const XlCost cost = known(estimate({gf2_32, 2, 1}).xl);
    EXPECT_EQ(cost.degree, 12U);
    EXPECT_NEAR(cost.bits, std::log2(3.0 * 6 * 91 * 91), 1e-9);
}

// The figures are those of CryptographicEstimators 2.1.1.
TEST(Security, CountsCrossbredAndDinursAlgorithmAsAnotherEstimatorDoes) {
    for (const auto& [n, bits] : {std::pair{128, 116.0}, {160, 142.5}, {256, 221.8}, {320, 274.3}}) {
        EXPECT_NEAR(estimate({gf2, std::size_t(n), std::size_t(n)}).dinur.value_or(0), bits, 0.05) << n;
    }
    for (const auto& [n, bits] : {std::pair{40, 42.56}, {128, 110.44}, {160, 134.4}, {256, 204.5}}) {
        EXPECT_NEAR(estimate({gf2, std::size_t(n), std::size_t(n)}).underlying_crossbred.value_or(0), bits, 0.05) << n;
    }
    EXPECT_NEAR(crossbred_bits(80, 80).value_or(0), 80.73, 0.01);
    EXPECT_NEAR(crossbred_bits(128, 128).value_or(0), 122.79, 0.01);
    EXPECT_NEAR(crossbred_bits(320, 640).value_or(0), 247.5, 1);  // Its cheapest algorithm there is another.
    // Half the variables are guessed if a step gives only half as many equations.
    EXPECT_NEAR(estimate({gf2, 256, 128}).dinur.value_or(0), 128 + 116.0, 0.05);
    EXPECT_FALSE(estimate({gf2_4, 40, 40}).crossbred);
}

TEST(Security, EveryFigureIsFiniteOrSaysWhyNotAndNamesItsSource) {
    for (const Field field : quad_fields) {
        for (const auto& [n, r] : {std::pair{1, 1}, {1, 9}, {2, 1}, {5, 5}, {512, 1}}) {
            for (const Figure& figure : figures(estimate({field, std::size_t(n), std::size_t(r)}))) {
                EXPECT_TRUE(std::isfinite(figure.bits.value_or(0))) << figure.name;
                EXPECT_FALSE(figure.detail.empty() || figure.source.empty()) << figure.name;
                EXPECT_EQ(figure.group == Figure::quantum,
                          figure.name == "Grover's search" || figure.key == std::string_view("quantum"));
            }
        }
    }
}

TEST(Security, FindsTheSmallestParametersForALevel) {
    EXPECT_EQ(smallest_reaching(gf2, {128}).value_or(Estimate{}).parameters, (Parameters{gf2, 256, 256}));
    EXPECT_FALSE(smallest_reaching(gf2, {257}));
    for (const Field field : quad_fields) {
        double before = 0;
        for (std::size_t n = 1; n <= 100; ++n) {
            const double bits = estimate({field, n, n}).bits;
            ASSERT_GE(bits, before) << "the search relies on this, at n = " << n;
            before = bits;
        }
    }
    const std::size_t n = smallest_reaching(gf2_32, {128}).value_or(Estimate{}).parameters.n;
    EXPECT_GE(estimate({gf2_32, n, n}).bits, 128);
    EXPECT_LT(estimate({gf2_32, n - 1, n - 1}).bits, 128);
}

TEST(Security, ShowsTheExactNumbersBehindACost) {
    const XlWorking working = xl_working(gf2_32.order(), 2, keystream_equations({gf2_32, 2, 1})).value_or(XlWorking{});
    EXPECT_EQ(working.coefficients,
              (std::vector<std::string>{"1", "3", "5", "7", "8", "8", "8", "8", "7", "5", "3", "1", "0"}));
    EXPECT_EQ(working.columns, "91");
    EXPECT_EQ(working.row_weight, "6");
}

TEST(Security, NamesTheCheapestAttackAndAdmitsTheUnknown) {
    EXPECT_STREQ(estimate({gf2_32, 64, 64}).fewest.name, "XL");
    EXPECT_STREQ(estimate({gf2, 160, 160}).fewest.name, "Time-memory-data trade-off");
    EXPECT_FALSE(estimate({gf2_32, 128, 1}).xl);
    EXPECT_TRUE(std::isfinite(estimate({gf2, 1, 1}).bits));
    EXPECT_THROW(estimate({gf2, 513, 1}), UsageError);
}

}  // namespace
}  // namespace quadlab::security
