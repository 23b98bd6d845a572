#include "engine/report/recorded.hpp"

#include <gmock/gmock.h>

#include "tests/support/support.hpp"

namespace quadlab::test {
namespace {

using testing::HasSubstr;

bench::Run run_that_skipped(const Parameters& quad, std::size_t streams = 0) {
    return {.plan = {.methods = {"quad-tensor-cuda"}, .base = {.quad = quad, .streams = streams}},
            .results = {{.method = "quad-tensor-cuda",
                         .workload = WorkloadKind::quad,
                         .device = DeviceKind::cuda,
                         .quad = quad,
                         .status = bench::Status::skipped}}};
}

TEST(Recorded, AResultStandsInOnlyForTheSameSkippedCase) {
    bench::Run run = run_that_skipped({gf2_32, 64, 64});
    const bench::Result recorded = with_recordings(run).results.at(0);
    EXPECT_THAT(recorded.recorded_with, testing::StartsWith("QUAD Lab 0."));
    EXPECT_THAT(recorded.device_name, HasSubstr("NVIDIA"));
    EXPECT_TRUE(recorded.summary().has_value());

    EXPECT_FALSE(has_recordings(run_that_skipped({gf2_32, 64, 63})));
    EXPECT_FALSE(has_recordings(run_that_skipped({gf2_32, 64, 64}, 7)));
    run.results.at(0).status = bench::Status::wrong;
    EXPECT_FALSE(has_recordings(run));
}

// The case without reduction was also recorded in other runs, at other rates.
TEST(Recorded, ACurveComesFromOneRun) {
    const auto runs = bench::recorded_runs();
    const bench::Run& sweep =
        *std::ranges::find_if(runs, [](const bench::Run& run) { return run.plan.sweeps("reduce"); });
    bench::Run run = sweep;
    for (bench::Result& result : run.results) result.status = bench::Status::skipped, result.samples.clear();
    run = with_recordings(run);
    ASSERT_EQ(run.results.size(), 6U);
    for (std::size_t i = 0; i < run.results.size(); ++i) EXPECT_EQ(run.results[i].samples, sweep.results[i].samples);
}

}  // namespace
}  // namespace quadlab::test
