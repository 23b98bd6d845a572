#include <gmock/gmock.h>

#include "engine/bench/runner.hpp"
#include "kernels/api/error.hpp"
#include "kernels/reference/reference.hpp"
#include "tests/support/support.hpp"

namespace quadlab::bench {
namespace {

using testing::HasSubstr;

const StoppingRule brief{.min_samples = 3, .min_seconds = 0, .max_seconds = 1e9, .max_noise = 1e9};

TEST(Statistics, GiveTheMedianSampleAndItsQuartiles) {
    const Summary summary = summarise(std::array{50.0, 10.0, 40.0, 20.0, 1000.0}).value_or(Summary{});
    EXPECT_EQ(summary.median, 40);
    EXPECT_EQ(summary.lower_quartile, 20);
    EXPECT_EQ(summary.upper_quartile, 50);
    EXPECT_EQ(summary.spread, 0.75);
    EXPECT_EQ(summarise(std::array{7.0}).value_or(Summary{.spread = 1}).spread, std::nullopt);
    EXPECT_FALSE(summarise({}));
}

TEST(StoppingRule, WaitsForEnoughQuietSamplesButNotForEver) {
    const StoppingRule rule{.min_samples = 5, .min_seconds = 1, .max_seconds = 3, .max_noise = 0.01};
    const std::vector<double> quiet{100, 101, 100, 99, 100};
    const std::vector<double> noisy{100, 150, 60, 120, 80};
    EXPECT_TRUE(rule.satisfied_by(quiet, 1));
    EXPECT_FALSE(rule.satisfied_by(quiet, 0.9));
    EXPECT_FALSE(rule.satisfied_by(std::span(quiet).first(3), 2));
    EXPECT_FALSE(rule.satisfied_by(noisy, 2));
    EXPECT_TRUE(rule.satisfied_by(noisy, 3));
    EXPECT_FALSE(rule.satisfied_by({}, 100));
}

TEST(Plan, GivesEachMethodTheStreamsThatSuitIt) {
    const auto cases = list_cases({.methods = {"quad-masked", "quad-bitmatrix", "mul-reference"}, .threads = 3});
    EXPECT_EQ(cases.at(0).streams, 1U);
    EXPECT_EQ(cases.at(1).streams, 1536U);
    EXPECT_FALSE(cases.at(2).quad);
}

TEST(Plan, SweepsEveryMethodAtEachValue) {
    const auto cases = list_cases(
        {.methods = {"quad-masked", "quad-reference"}, .quad = {gf2, 10, 20}, .sweep = Sweep{Axis::n, {4, 8}}});
    ASSERT_EQ(cases.size(), 4U);
    EXPECT_EQ(cases[1].quad, (Parameters{gf2, 4, 8}));
    EXPECT_EQ(cases[2].quad, (Parameters{gf2, 8, 16}));
    EXPECT_EQ(cases[2].placement.method->id, "quad-masked");
}

TEST(Plan, IsRefusedWithTheReason) {
    const auto refusal = [](const Plan& plan) { return test::message_of<UsageError>([&] { list_cases(plan); }); };
    EXPECT_THAT(refusal({}), HasSubstr("at least one method"));
    EXPECT_THAT(refusal({.methods = {"nope"}}), HasSubstr("'nope'"));
    EXPECT_THAT(refusal({.methods = {"quad-masked"}, .sweep = Sweep{Axis::n, {8, 999}}}), HasSubstr("1 to 128"));
    EXPECT_THAT(refusal({.methods = {"mul-reference"}, .sweep = Sweep{Axis::n, {8}}}), HasSubstr("threads only"));
}

TEST(Runner, MeasuresWhatCanRunAndSkipsTheRest) {
    const Plan plan{.methods = {"mul-polynomial", "quad-clmul", "quad-bitmatrix"},
                    .quad = {gf2_4, 8, 8},
                    .threads = 2,
                    .stopping_rule = brief};
    const bench::Run run = run_plan(plan, {});
    EXPECT_TRUE(run.complete);
    EXPECT_FALSE(run.machine.compiler.empty());
    for (const std::size_t i : {0, 2}) {
        EXPECT_EQ(run.results.at(i).status, Status::measured);
        EXPECT_THAT(run.results.at(i).samples, testing::AllOf(testing::SizeIs(3), testing::Each(testing::Gt(0))));
        EXPECT_EQ(run.results.at(i).threads, 2U);
    }
    EXPECT_EQ(run.results.at(1).status, Status::skipped);
    EXPECT_THAT(run.results.at(1).reason, HasSubstr("GF(2^4)"));
    EXPECT_FALSE(run.results.at(1).summary());
}

TEST(Runner, NeverTimesWrongOutput) {
    Method wrong = mul_reference;
    wrong.multiplier = [](const Device& device, Field) { return mul_reference.multiplier(device, {32, 0x10000008D}); };
    const Result result = measure({.placement = {&wrong}}, {});
    EXPECT_EQ(result.status, Status::wrong);
    EXPECT_TRUE(result.samples.empty());
}

TEST(Runner, SkipsACaseThatWouldTakeHours) {
    const Plan plan{.methods = {"quad-reference"}, .quad = {gf2_32, 96, 96}, .threads = 1, .streams = max_streams};
    const Result result = run_plan(plan, {}).results.at(0);
    EXPECT_EQ(result.status, Status::skipped);
    EXPECT_THAT(result.reason, HasSubstr("would take"));
}

TEST(Runner, AStopKeepsTheFinishedCases) {
    struct StopInSecondCase : RunSink {
        void case_progressed(const Result& partial) override {
            if (partial.method == "mul-polynomial" && !partial.samples.empty()) source.request_stop();
        }
        std::stop_source source;
    } sink;
    const Plan plan{.methods = {"mul-reference", "mul-polynomial", "quad-masked"}, .stopping_rule = brief};
    const bench::Run run = run_plan(plan, std::array<RunSink*, 1>{&sink}, sink.source.get_token());
    EXPECT_FALSE(run.complete);
    ASSERT_EQ(run.results.size(), 2U);
    EXPECT_EQ(run.results[0].status, Status::measured);
    EXPECT_EQ(run.results[1].status, Status::cancelled);
    EXPECT_FALSE(run.results[1].summary());
}

}  // namespace
}  // namespace quadlab::bench
