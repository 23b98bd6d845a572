#include "engine/store/exchange.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <set>

#include "engine/bench/survey.hpp"
#include "engine/store/run_store.hpp"
#include "tests/support/support.hpp"

namespace quadlab::store {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Exchange : public testing::Test {
protected:
    std::vector<bench::Run> read(const std::string& text) const {
        platform::InputFile file(folder.write("runs.json", text));
        return read_runs(file);
    }

    std::string refusal(const std::string& text) const {
        return test::message_of<Error>([&] { read(text); });
    }

    static std::string exported(const bench::Run& run) { return to_text(export_json({&run, 1})); }

    test::ScratchFolder folder;
    bench::Run run{
        .id = "a1",
        .started = "2026-01-02T03:04:05Z",
        .complete = true,
        .plan = {.name = "=SUM(\"é\", 1)", .methods = {"mul-clmul", "from-a-later-release"}},
        .machine = {.cpu = "-cpu"},
        .results = {{.method = "mul-clmul", .samples = {1.5e9, 0.1, 2.5e9}},
                    {.method = "from-a-later-release", .status = bench::Status::skipped, .reason = "two\nlines"}}};
};

TEST_F(Exchange, AnExportComesBackWholeAndOnlyOnce) {
    RunStore store(folder / "runs.sqlite");
    EXPECT_THAT(store.import_runs(read(exported(run))), ElementsAre("a1"));
    EXPECT_THAT(store.import_runs(read("\xEF\xBB\xBF" + to_text(to_json(run), 1))), testing::IsEmpty());
    EXPECT_EQ(store.list().size(), 1U);
    EXPECT_EQ(exported(store.load("a1")), exported(run));
}

TEST_F(Exchange, APartialRunGainsWhatItLackedAndACompleteOneLosesNothing) {
    bench::Run early = run;
    early.complete = false;
    early.results.pop_back();
    RunStore store(folder / "runs.sqlite");
    store.import_runs(std::array{early, run, early});
    EXPECT_EQ(exported(store.load("a1")), exported(run));
}

TEST_F(Exchange, ABadFileIsRefusedWithItsCause) {
    EXPECT_THAT(refusal(export_csv({&run, 1})), HasSubstr("runs.json': it is not JSON"));
    EXPECT_THAT(refusal(exported(run).substr(0, 99)), HasSubstr("cut short"));
    EXPECT_THAT(refusal("[]"), HasSubstr("not a file of QUAD Lab runs"));
    EXPECT_THAT(refusal(R"({"schema": 2, "runs": []})"), HasSubstr("newer"));
    EXPECT_THAT(refusal(std::string(100'000, '[')), HasSubstr("nested too deeply"));
    bench::Run bad = run;
    bad.results[0].samples[1] = -1;
    EXPECT_THAT(refusal(to_text(export_json(std::array{run, bad}))), HasSubstr("run 2: a sample of mul-clmul"));
}

TEST_F(Exchange, CsvKeepsTextAsText) {
    const std::string csv = export_csv({&run, 1});
    EXPECT_THAT(csv, testing::StartsWith("run,started,complete,name,cpu,method,"));
    EXPECT_THAT(csv, HasSubstr(R"x("a1","2026-01-02T03:04:05Z",true,"'=SUM(""é"", 1)","'-cpu","mul-clmul",)x"));
    EXPECT_THAT(csv, HasSubstr(R"("measured",,1500000000.0,)"));
    EXPECT_THAT(csv, HasSubstr("\"1500000000.0 0.1 2500000000.0\",,,,\r\n"));
    EXPECT_THAT(csv, HasSubstr("\"skipped\",\"two\nlines\",,"));
}

TEST(Survey, CoversEveryMethodOfItsDevice) {
    for (const DeviceKind kind : {DeviceKind::cpu, DeviceKind::cuda}) {
        std::set<const Method*> covered;
        for (const bench::Plan& plan : bench::survey_plans({kind})) {
            for (const bench::Case& job : list_cases(plan)) covered.insert(job.placement.method);
        }
        for (const Method* method : all_methods())
            EXPECT_EQ(covered.contains(method), method->device == kind) << method->id;
    }
}

}  // namespace
}  // namespace quadlab::store
