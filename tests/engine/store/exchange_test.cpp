#include "engine/store/exchange.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <set>

#include "engine/experiments/survey.hpp"
#include "engine/report/export.hpp"
#include "engine/store/plan_file.hpp"
#include "engine/store/run_store.hpp"
#include "tests/support/support.hpp"

namespace quadlab::store {
namespace {

using bench::Format;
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

    static std::string exported(const bench::Run& run) { return export_runs({&run, 1}, Format::json); }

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
    early.results = {{.method = "mul-clmul", .samples = {1.5e9}, .unfinished = true}};
    RunStore store(folder / "runs.sqlite");
    store.import_runs(std::array{early, run, early});
    EXPECT_EQ(exported(store.load("a1")), exported(run));
}

TEST_F(Exchange, ABadFileIsRefusedWithItsCause) {
    EXPECT_THAT(refusal(export_runs({&run, 1}, Format::csv)), HasSubstr("runs.json': it is not JSON"));
    EXPECT_THAT(refusal(exported(run).substr(0, 99)), HasSubstr("cut short"));
    EXPECT_THAT(refusal("[]"), HasSubstr("not a file of QUAD Lab runs"));
    EXPECT_THAT(refusal(R"({"schema": 2, "runs": []})"), HasSubstr("newer"));
    EXPECT_THAT(refusal(std::string(100'000, '[')), HasSubstr("nested too deeply"));
    bench::Run bad = run;
    bad.results[0].samples[1] = -1;
    EXPECT_THAT(refusal(export_runs(std::array{run, bad}, Format::json)), HasSubstr("run 2: a sample of mul-clmul"));
}

TEST_F(Exchange, APlanFileComesBackWholeAndABadOneIsRefusedWithItsCause) {
    const auto load = [&](const std::string& text) {
        platform::InputFile file(folder.write("plan.json", text));
        return read_plan_file(file);
    };
    const bench::Plan plan{.name = "é",
                           .note = "=1",
                           .methods = {"quad-masked"},
                           .quad = {gf2_4, 9, 7, 2},
                           .threads = 3,
                           .sweep = bench::Sweep{"field", {2, 256}},
                           .stopping_rule = {3, 0.25, 2, 0.5}};
    EXPECT_EQ(to_json(load(plan_file_text(plan))), to_json(plan));
    EXPECT_EQ(load(to_text(to_json(bench::Run{.plan = plan}))).quad, plan.quad);
    const auto fault = [&](const std::string& entry) {
        return test::message_of<Error>([&] { load(R"({"methods": ["quad-masked"], )" + entry + "}"); });
    };
    EXPECT_THAT(fault(R"("thread": 2)"), HasSubstr("plan.json': a plan has no key 'thread'"));
    for (const std::string bad : {"-1", "1.5", "\"2\"", "1e30"})
        EXPECT_THAT(fault("\"threads\": " + bad), HasSubstr("'threads' takes whole numbers")) << bad;
    EXPECT_THAT(fault(R"("max_seconds": 1e9)"), HasSubstr("0 to 600"));
    EXPECT_THAT(fault(R"("quad": "2^32,999,1")"), HasSubstr("1 to 128"));
    EXPECT_THAT(fault(R"("schema": 2)"), HasSubstr("newer"));
}

TEST(Survey, CoversEveryMethodOfItsDevice) {
    for (const DeviceKind kind : {DeviceKind::cpu, DeviceKind::cuda}) {
        std::set<const Method*> covered;
        for (const bench::Plan& plan : bench::survey_plans({kind})) {
            for (const bench::Case& each : list_cases(plan)) covered.insert(each.placement.method);
        }
        for (const Method* method : all_methods())
            EXPECT_EQ(covered.contains(method), method->device == kind) << method->id;
    }
}

}  // namespace
}  // namespace quadlab::store
