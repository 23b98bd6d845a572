#include "engine/bench/recorded.hpp"

#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace quadlab::test {
namespace {

using testing::HasSubstr;
using testing::Not;

bench::Run run_that_skipped(const Parameters& quad, std::size_t streams = 0) {
    return {.plan = {.methods = {"quad-tensor-cuda"}, .quad = quad, .streams = streams},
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

TEST(Recorded, RunsAreReadOnlyAndAppearOnlyWhenNamed) {
    const Shell shell;
    const std::string id = bench::recorded_runs().front().id;
    const Record listed = flatten_json(shell.output(R"("$Q" runs list --recorded --json --db db)"));
    EXPECT_EQ(listed.at("0/id"), id);
    EXPECT_EQ(listed.at("0/recorded"), "true");
    for (const char* format : {"json", "csv", "markdown", "latex"}) {
        EXPECT_THAT(shell.output("\"$Q\" runs export --db db " + id + " --format " + format), HasSubstr("QUAD Lab 0."))
            << format;
    }
    EXPECT_THAT(shell.output("\"$Q\" runs show --db db " + id), HasSubstr("not measured on this computer"));
    shell.expect_failure("runs delete --db db " + id, 1, "cannot be changed or deleted");
    shell.expect_failure("runs edit --db db --name mine " + id, 1, "cannot be changed or deleted");
    EXPECT_THAT(shell.folder.names(), testing::IsEmpty());

    EXPECT_EQ(shell.output("\"$Q\" runs export " + id + R"( | "$Q" runs import - --db db)"),
              "Added 0 runs; 1 there already.\n");
    EXPECT_THAT(shell.output(R"("$Q" runs list --json --db db; "$Q" runs export --db db)"), Not(HasSubstr(id)));
}

TEST(Recorded, ARenamedCopyKeepsItsLabelAndItsRates) {
    const Shell shell;
    const std::string id = bench::recorded_runs().front().id;
    shell.output("\"$Q\" runs export " + id + R"( | jq '.runs[0].id = "copy"' | "$Q" runs import - --db db)");
    const std::string results = " --json --db db | jq .results";
    EXPECT_EQ(shell.output("\"$Q\" runs show copy" + results), shell.output("\"$Q\" runs show " + id + results));
}

TEST(Recorded, ARowOfCsvNamesTheRunAndTheMachineThatMeasuredIt) {
    const Shell shell;
    shell.folder.write("plan.json",
                       R"({"methods": ["mul-clmul", "mul-fused-cuda"], "cards": ["cuda:9"], "max_seconds": 0})");
    shell.output(R"("$Q" bench plan plan.json --db db --recorded -o a.csv)");
    EXPECT_THAT(shell.output("grep mul-fused-cuda a.csv"), testing::ContainsRegex("^\"?recorded-.*Xeon"));
    EXPECT_THAT(shell.output("grep mul-clmul a.csv | head -1"), Not(HasSubstr("recorded-")));
}

}  // namespace
}  // namespace quadlab::test
