#include <gmock/gmock.h>

#include "engine/report/recorded.hpp"
#include "tests/support/shell.hpp"

namespace quadlab::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(CliRecorded, RunsAreReadOnlyAndAppearOnlyWhenNamed) {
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
              "Imported 0 runs. 1 was stored already.\n");
    EXPECT_THAT(shell.output(R"("$Q" runs list --json --db db; "$Q" runs export --db db)"), Not(HasSubstr(id)));
}

TEST(CliRecorded, ARenamedCopyKeepsItsLabelAndItsRates) {
    const Shell shell;
    const std::string id = bench::recorded_runs().front().id;
    shell.output("\"$Q\" runs export " + id + R"( | jq '.runs[0].id = "copy"' | "$Q" runs import - --db db)");
    const std::string results = " --json --db db | jq .results";
    EXPECT_EQ(shell.output("\"$Q\" runs show copy" + results), shell.output("\"$Q\" runs show " + id + results));
}

TEST(CliRecorded, ARowOfCsvNamesTheRunAndTheMachineThatMeasuredIt) {
    const Shell shell;
    shell.folder.write("plan.json",
                       R"({"methods": ["mul-clmul", "mul-fused-cuda"], "cards": ["cuda:9"], "max_seconds": 0})");
    shell.output(R"("$Q" bench plan plan.json --db db --recorded -o a.csv)");
    EXPECT_THAT(shell.output("grep mul-fused-cuda a.csv"), testing::ContainsRegex("^\"?recorded-.*Xeon"));
    EXPECT_THAT(shell.output("grep mul-clmul a.csv | head -1"), Not(HasSubstr("recorded-")));
}

}  // namespace
}  // namespace quadlab::test
