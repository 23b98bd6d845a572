// Grids, their plots, and their tables for a paper.
#include "engine/report/study.hpp"

#include <gmock/gmock.h>

#include "engine/bench/cases.hpp"
#include "engine/bench/json.hpp"
#include "engine/report/export.hpp"
#include "engine/report/reduction.hpp"
#include "engine/text/parse.hpp"
#include "tests/support/turns.hpp"

namespace quadlab::bench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Every case has the steady rate that `rate` gives it.
bench::Run made_up(const std::string& id, const Plan& plan, const std::function<double(const Result&)>& rate) {
    bench::Run run{id,
                   "2026-01-02T03:04:05Z",
                   true,
                   plan,
                   {.cpu = "Some CPU", .version = "1.0", .compiler = "GCC", .build_type = "Release"}};
    for (const Case& each : expand(plan)) {
        Result& result = run.results.emplace_back(each.result);
        const Result steady = test::steady_result(rate(result));
        result.samples = steady.samples, result.turns = steady.turns;
    }
    return run;
}

std::vector<std::string> names_in(const StudyPanel& panel) { return names_of(panel.series, &StudySeries::name); }

std::vector<std::string> parameters_of(const Plan& plan) {
    return names_of(expand(plan), [](const Case& each) { return to_string(each.settings.quad); });
}

TEST(Grids, RangesHaveStepsAndFactors) {
    EXPECT_THAT(parse_sweep("n", "16..64:16, 3, 5 .. 7").values, ElementsAre(16, 32, 48, 64, 3, 5, 6, 7));
    EXPECT_THAT(parse_sweep("streams", "3..100*4").values, ElementsAre(3, 12, 48));
    EXPECT_THAT(parse_sweep("size", "1K..1M*32").values, ElementsAre(1024, 32768, 1048576));
    EXPECT_THAT(parse_sweep("field", "2^4..2^16").values, ElementsAre(16, 256, 65536));
    for (const char* const text :
         {"8..1", "1..8:0", "1..8*1", "0..8*2", "1..", "..4", "1..8:x", "1..18446744073709551615"})
        EXPECT_THROW(parse_sweep("n", text), UsageError) << text;
    for (const char* const text : {"16..64:8", "1..1024*2", "1..9", "1, 2, 3, 4, 5, 7"})
        EXPECT_EQ(parse_sweep("streams", text).text(), text);
}

TEST(Grids, RFollowsNUnlessItIsSweptToo) {
    Plan plan{.methods = {"quad-masked"},
              .base = {{gf2, 400, 200}},
              .variation = Axes{Sweep{"n", {8, 16}}, Sweep{"field", {2, 256}}}};
    EXPECT_THAT(parameters_of(plan), ElementsAre("2,8,4", "2^8,8,4", "2,16,8", "2^8,16,8"));
    plan.variation = Axes{Sweep{"r", {1, 3}}, Sweep{"n", {8, 16}}};
    EXPECT_THAT(parameters_of(plan), ElementsAre("2,8,1", "2,16,1", "2,8,3", "2,16,3"));
    EXPECT_EQ(parse_plan(to_json_text(plan)).variation, plan.variation);
    plan.variation = Axes{Sweep{"n", {8}}, Sweep{"n", {16}}};
    EXPECT_THROW(expand(plan), UsageError);
    plan.variation = Axes{parse_sweep("n", "1..20"), parse_sweep("r", "1..20"), parse_sweep("streams", "1..20")};
    EXPECT_THROW(expand(plan), UsageError);
}

// The figures are those of scipy.stats.linregress on the logarithms.
TEST(Fits, GiveTheExponentAndItsStandardError) {
    using Points = std::vector<std::pair<double, double>>;
    const PowerFit fit = fit_power(Points{{0, 5}, {1, 10}, {2, 22}, {4, 37}, {8, 90}}).value_or(PowerFit());
    EXPECT_NEAR(fit.exponent, 1.0259797, 1e-6);
    EXPECT_NEAR(fit.error, 0.0689607, 1e-6);
    EXPECT_NEAR(fit.factor, 10.067943, 1e-5);
    EXPECT_FALSE(fit_power(Points{{1, 1}, {2, 2}}));
    EXPECT_FALSE(fit_power(Points{{2, 1}, {2, 2}, {2, 3}}));
}

class Studies : public testing::Test {
protected:
    static Study study_of(const std::vector<bench::Run>& runs, const FigureChoices& choices = {},
                          const RateUnit& unit = {}) {
        std::vector<const bench::Run*> list;
        list.reserve(runs.size());
        for (const bench::Run& run : runs) list.push_back(&run);
        return make_study(list, choices, unit);
    }

    static double falling(const Result& result) {
        const Parameters quad = result.quad.value_or(Parameters());
        return (result.method == "quad-masked" ? 1e9 : 4e9) / static_cast<double>(quad.n * quad.n * quad.field.bits);
    }

    Plan grid{.name = "Grid",
              .methods = {"quad-masked", "quad-bitmatrix"},
              .base = {{gf2, 8, 8}},
              .variation = Axes{Sweep{"n", {10, 20, 40}}, Sweep{"field", {2, 256}}}};
    std::vector<bench::Run> runs{made_up("a", grid, falling)};
};

TEST_F(Studies, AGridHasALineForEachMethodAndAPanelForEachValue) {
    const Study study = study_of(runs, {.fit = true});
    const std::vector<StudyPanel>& panels = study.sections.at(0).panels;
    EXPECT_THAT(names_of(panels, &StudyPanel::title), ElementsAre("GF(2)", "GF(2^8)"));
    EXPECT_THAT(names_in(panels.at(1)), ElementsAre("Masked columns", "Bit matrix"));
    EXPECT_EQ(panels.at(1).series.at(1).points.at(1).value, 4e9 / 3200);
    EXPECT_NEAR(panels.at(1).series.at(1).fit.value_or(PowerFit()).exponent, -2, 1e-9);
    EXPECT_EQ(study.choices.log_x, true);
    // A step of n elements then takes a time that grows with the cube.
    const Study costs = study_of(runs, {.fit = true}, parse_rate_unit("s/op"));
    EXPECT_NEAR(costs.sections.at(0).panels.at(0).series.at(0).fit.value_or(PowerFit()).exponent, 3, 1e-9);
}

TEST_F(Studies, TheRolesCanBeExchanged) {
    const Study study = study_of(runs, {.x = "field", .series = "n", .panels = "method"});
    EXPECT_THAT(names_of(study.sections.at(0).panels, &StudyPanel::title), ElementsAre("Masked columns", "Bit matrix"));
    EXPECT_THAT(names_in(study.sections.at(0).panels.at(0)), ElementsAre("n = 10", "n = 20", "n = 40"));
}

TEST_F(Studies, NoLineJoinsCasesThatDifferInMoreThanX) {
    grid.methods = {"quad-masked"};
    grid.variation = Axes{Sweep{"n", {10, 20}}};
    runs = {made_up("a", grid, falling)};
    grid.variation = Axes{Sweep{"n", {40, 80}}};
    runs.push_back(made_up("b", grid, falling));
    EXPECT_EQ(study_of(runs).sections.at(0).panels.at(0).series.at(0).points.size(), 4U);
    grid.base.quad.r = 4;
    runs.push_back(made_up("c", grid, falling));
    EXPECT_THAT(names_in(study_of(runs).sections.at(0).panels.at(0)), ElementsAre("r = n/2", "r = n"));
    runs.back() = runs.front();
    runs.back().machine.cpu = "Other CPU";
    EXPECT_THAT(names_in(study_of(runs).sections.at(0).panels.at(0)), ElementsAre("Some CPU", "Other CPU"));
}

TEST_F(Studies, AServersGpuStandsBesideThisCpuAndMatchesItsTwin) {
    grid.variation = Axes{Sweep{"n", {10, 20}}};
    grid.methods = {"quad-bitmatrix"};
    runs = {made_up("a", grid, falling)};
    grid.methods = {"quad-bitmatrix-cuda"};
    runs.push_back(made_up("b", grid, [](const Result& result) { return 10 * falling(result); }));
    for (Result& result : runs.back().results) result.host = "gpu01", result.device_name = "Some card";
    EXPECT_THAT(names_in(study_of(runs).sections.at(0).panels.at(0)),
                ElementsAre("CPU, Some CPU", "Some card (CUDA), gpu01"));
    const Comparison comparison = compare(runs[0], runs[1]);
    ASSERT_EQ(comparison.matches.size(), 2U);
    EXPECT_DOUBLE_EQ(comparison.matches[1].ratio, 10);
}

TEST_F(Studies, AClassBecomesOneRankingByName) {
    runs.clear();
    for (const int student : {2, 3, 1}) {
        Plan plan{.name = "Student " + std::to_string(student), .experiment = "mul", .methods = {"mul-clmul"}};
        plan.add_file(
            std::make_shared<const MethodFile>("mine" + std::to_string(student) + ".c", "", "", std::nullopt));
        runs.push_back(
            made_up(plan.name, plan, [&](const Result& result) { return is_users(result.method) ? student : 100; }));
    }
    const Study study = study_of(runs);
    ASSERT_TRUE(study.is_ranking);
    EXPECT_THAT(names_of(study.sections.at(0).panels.at(0).series.at(0).points, &StudyPoint::name),
                ElementsAre("Student 3", "Student 2", "Student 1"));
}

// Of five turns at 1, 1, 1, 1 and e, the logarithms' mean has the standard error 0.2, and Student's t is 2.776.
TEST_F(Studies, ABandIsTheIntervalOfTheTurns) {
    const Result turns = test::result_of_turns({{1}, {1}, {1}, {1}, {std::numbers::e}});
    runs[0].results[0].samples = turns.samples, runs[0].results[0].turns = turns.turns;
    const Study study = study_of(runs, {.bands = true});
    EXPECT_NEAR(study.sections.at(0).panels.at(0).series.at(0).points.at(0).range.value_or(Interval()).high,
                std::exp(0.2 * 2.776), 0.01);
}

TEST_F(Studies, ThePapersTableHasUnitsInItsHeadingsAlignedDigitsAndNoAdvice) {
    runs[0].results.push_back(
        {.method = "quad-bitmatrix-cuda", .status = Status::skipped, .reason = "install a driver"});
    const std::string text = export_runs(runs, Format::latex);
    EXPECT_THAT(text, HasSubstr("Method & Rate & Spread & Speed-up \\\\\n & (Mbit/s) & (\\%) & ($\\times$) \\\\\n"));
    EXPECT_THAT(text,
                HasSubstr("{\\itshape QUAD(2,10,10)}} \\\\*\nMasked columns & 10.0\\phantom{000} & 0.0 & 1.00 \\\\\n"));
    EXPECT_THAT(text, HasSubstr("Masked columns & 0.0781 &"));
    EXPECT_THAT(text, HasSubstr("Speed-ups are over Masked columns.}\\label{tab:grid}"));
    EXPECT_THAT(text, HasSubstr("Some CPU; GCC; QUAD Lab 1.0."));
    EXPECT_THAT(text, Not(HasSubstr("driver")));
    const std::string sorted = export_runs(runs, Format::latex, {.order = {1, 0}});
    EXPECT_LT(sorted.find("\nBit matrix &"), sorted.find("\nMasked columns &"));
    grid.variation = Axes{parse_sweep("n", "1..30")};
    runs.push_back(made_up("b", grid, falling));
    EXPECT_THAT(export_runs(runs, Format::latex),
                testing::AllOf(HasSubstr("\\begin{longtable}"), HasSubstr("\\label{tab:grid:2}")));
}

TEST(Reduction, TheVerdictFollowsTheIntervals) {
    const Plan plan = reduction_plan({.methods = {"quad-polynomial-bitsliced"}}, {gf2_32, 20, 10, 3});
    EXPECT_THAT(plan.sweeps().at(0).values, ElementsAre(0, 2, 3, 4, 8));
    const auto verdict = [&](double at_eight, double otherwise, double bits = 200) {
        const auto rate = [&](const Result& result) {
            return result.sweep_values[0] == 0 ? 1 : result.sweep_values[0] == 8 ? at_eight : otherwise;
        };
        const std::array estimates{security::Estimate{.parameters = {gf2_32, 20, 10, 8}, .bits = bits}};
        return reduction_verdict(plan, made_up("a", plan, rate), estimates);
    };
    EXPECT_EQ(verdict(0.8, 0.8), "Term reduction does not pay here: every c was slower.");
    EXPECT_EQ(verdict(1.01, 0.8), "Term reduction does not pay here: no c was surely faster.");
    EXPECT_THAT(verdict(2, 0.8), testing::ContainsRegex("pays here: c = 8 makes .* 2.00 times as fast .* 200 bits"));
    EXPECT_THAT(verdict(2, 0.8, 60), HasSubstr("pays here only below 128 bits"));
    bench::Run stopped = made_up("a", plan, [](const Result& /*result*/) { return 1.0; });
    stopped.complete = false;
    EXPECT_THAT(reduction_verdict(plan, stopped, {}), HasSubstr("there is no verdict"));
    Plan with_rival = plan;
    with_rival.methods.emplace_back("quad-clmul");
    const auto against = [&](double rival) {
        const auto rate = [&](const Result& result) {
            return result.method == "quad-clmul" ? rival : result.sweep_values[0] == 8 ? 2 : 1;
        };
        return reduction_verdict(with_rival, made_up("a", with_rival, rate), {});
    };
    EXPECT_THAT(against(3), testing::ContainsRegex("does not pay here: c = 8 .* Packed carry-less is faster still"));
    EXPECT_THAT(against(1.5), HasSubstr("pays here"));
    EXPECT_THAT(reduction_verdict(reduction_plan(plan, {gf2_8, 20, 10}), {}, {}),
                HasSubstr("does not pay over GF(2^8)"));
}

}  // namespace
}  // namespace quadlab::bench
