#include "engine/security/estimate.hpp"

#include <gtest/gtest.h>

#include <cmath>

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
        EXPECT_NEAR(result.bits, std::min(number("xl_with_guessing/bits"), number("generic/bits")), 0.01);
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
        return known(xl_costs(field, n, std::array{Equations{2, 2 * n}}).plain).bits;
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

TEST(Security, NamesTheCheapestAttackAndAdmitsTheUnknown) {
    EXPECT_EQ(estimate({gf2_32, 64, 64}).attack, "XL");
    EXPECT_EQ(estimate({gf2, 160, 160}).attack, "Time-memory-data trade-off");
    EXPECT_FALSE(estimate({gf2_32, 128, 1}).xl);
    EXPECT_TRUE(std::isfinite(estimate({gf2, 1, 1}).bits));
    EXPECT_THROW(estimate({gf2, 513, 1}), UsageError);
}

}  // namespace
}  // namespace quadlab::security
