#include "engine/report/comparison.hpp"

#include <gmock/gmock.h>

namespace quadlab::bench {
namespace {

using testing::ElementsAre;

Result keystream_result(const char* method, std::size_t n, std::size_t threads, std::vector<double> samples) {
    return {.method = method,
            .workload = WorkloadKind::quad,
            .quad = Parameters{gf2_32, n, n},
            .threads = threads,
            .streams = 256 * threads,
            .samples = std::move(samples)};
}

TEST(Comparison, MatchesByParametersAndListsTheRest) {
    Result skipped = keystream_result("c", 64, 2, {});
    skipped.status = Status::skipped;
    const Comparison found =
        compare({.results = {keystream_result("a", 32, 2, {10}), keystream_result("a", 64, 2, {10}), skipped}},
                {.results = {keystream_result("b", 64, 16, {10}), keystream_result("a", 64, 16, {40}),
                             keystream_result("c", 64, 16, {10})}});
    ASSERT_EQ(found.matches.size(), 1U);
    EXPECT_EQ(found.matches[0].in_a, 1U);
    EXPECT_EQ(found.matches[0].ratio, 4);
    EXPECT_EQ(found.matches[0].verdict(), "unknown");
    EXPECT_THAT(found.only_a, ElementsAre(0)) << "a skipped case is never unmatched";
    EXPECT_THAT(found.only_b, ElementsAre(0, 2));
}

TEST(Comparison, TellsGridsAndFileSizesApart) {
    const auto launched = [](Grid grid) {
        return bench::Run{.results = {{.method = "m", .samples = {1}, .grid = grid}}};
    };
    EXPECT_EQ(compare(launched({8, 32}), launched({8, 32})).matches.size(), 1U);
    EXPECT_EQ(compare(launched({8, 32}), launched({8, 64})).matches.size(), 0U);
    const auto sized = [](std::size_t bytes) {
        return bench::Run{.plan = {.sweep = Sweep{"size", {bytes}}},
                          .results = {{.sweep_value = bytes, .samples = {1}}}};
    };
    EXPECT_EQ(compare(sized(1), sized(1)).matches.size(), 1U);
    EXPECT_EQ(compare(sized(1), sized(2)).matches.size(), 0U);
}

TEST(Comparison, ThreadsThatWereAskedForMustAgree) {
    const auto on = [](std::size_t asked, std::size_t used) {
        return bench::Run{.plan = {.threads = asked}, .results = {keystream_result("a", 8, used, {1})}};
    };
    EXPECT_EQ(compare(on(1, 1), on(2, 2)).matches.size(), 0U);
    EXPECT_EQ(compare(on(1, 1), on(0, 2)).matches.size(), 0U);
    EXPECT_EQ(compare(on(2, 2), on(0, 2)).matches.size(), 1U);
}

TEST(Comparison, GivesTheRatioAnUncertainty) {
    const auto ratio_of = [](std::vector<double> later) {
        return compare({.results = {keystream_result("a", 8, 1, {90, 95, 100, 105, 110})}},
                       {.results = {keystream_result("a", 8, 1, std::move(later))}})
            .matches.at(0);
    };
    // Each median's error is 1.253 * (0.1 / 1.349) / sqrt(5) = 4.154%, and exp(1.96 * sqrt(2) * 0.04154) = 1.122.
    EXPECT_NEAR(ratio_of({180, 190, 200, 210, 220}).uncertainty.value_or(0), 1.122, 0.001);
    EXPECT_EQ(ratio_of({180, 190, 200, 210, 220}).verdict(), "faster");
    EXPECT_EQ(ratio_of({100, 105, 110, 115, 120}).verdict(), "unclear");
    EXPECT_EQ(ratio_of({80, 80, 80}).verdict(), "slower");
}

}  // namespace
}  // namespace quadlab::bench
