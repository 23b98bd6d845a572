// Plans, exports and stored runs, as a researcher's scripts use them.
#include <gmock/gmock.h>

#include "engine/store/run_store.hpp"
#include "tests/support/shell.hpp"

namespace quadlab::test {
namespace {

using testing::HasSubstr;

class CliRuns : public testing::Test, protected Shell {
protected:
    void write_plan(const std::string& values, const std::string& seconds = "0") const {
        folder.write("plan.json", R"({"methods": ["quad-masked"], "quad": "2,8,8", "min_seconds": )" + seconds +
                                      R"(, "max_seconds": )" + seconds + R"(, "sweep": {"axis": "r", "values": [)" +
                                      values + "]}}");
    }

    std::string run_plan(const std::string& values, const std::string& options = "") const {
        write_plan(values);
        return flatten_json(output("\"$Q\" bench plan plan.json --db db --json " + options)).at("id");
    }
};

TEST_F(CliRuns, ASavedPlanHoldsTheCallAndRunsNothing) {
    output("\"$Q\" bench quad --quad 2,8,8 --method quad-masked --sweep field=2,2^8 --name Mine --db db --save-plan p");
    EXPECT_THAT(folder.names(), testing::ElementsAre("p"));
    EXPECT_THAT(output("\"$Q\" bench plan p --db db --unit MB/s"), testing::ContainsRegex("2\\^8,8,8.* MB/s"));
    EXPECT_THAT(output("\"$Q\" runs list --db db"), HasSubstr("Mine"));
}

TEST_F(CliRuns, ABadExportPathIsReportedBeforeTheRun) {
    write_plan("1");
    expect_failure("bench plan plan.json --db db -o missing/out.csv", 1, "missing/out.csv");
    expect_failure("bench plan plan.json --db db -o plan.json", 1, "--force");
    expect_failure("bench plan plan.json --db db -o ./db", 2, "the run database itself");
    EXPECT_THAT(folder.names(), testing::ElementsAre("plan.json"));
}

TEST_F(CliRuns, EveryOutputHoldsTheSameRate) {
    const std::string id = run_plan("1", "-o out.csv --note '=1+1'");
    const std::string json = output("\"$Q\" runs show --json --db db " + id);
    const std::string rate = flatten_json(json).at("results/0/bits_per_second");
    EXPECT_THAT(json, HasSubstr("\"spread\": null"));
    EXPECT_THAT(read_file(folder / "out.csv"), testing::AllOf(HasSubstr("," + rate + ",,"), HasSubstr("\"'=1+1\"")));
    EXPECT_EQ(output("\"$Q\" runs export --format csv --db db"), read_file(folder / "out.csv"));
}

TEST_F(CliRuns, ComparesPartlyMatchingRuns) {
    const std::string runs = run_plan("1, 2") + " " + run_plan("2, 3") + " --db db";
    const Record found = flatten_json(output("\"$Q\" runs compare --json " + runs));
    EXPECT_EQ(found.at("matched/0/b/quad"), "2,8,2");
    EXPECT_DOUBLE_EQ(std::stod(found.at("matched/0/ratio")), std::stod(found.at("matched/0/b/bits_per_second")) /
                                                                 std::stod(found.at("matched/0/a/bits_per_second")));
    EXPECT_EQ(found.at("only_a/0/quad"), "2,8,1");
    EXPECT_EQ(found.at("only_b/0/quad"), "2,8,3");
    EXPECT_THAT(output("\"$Q\" runs compare " + runs),
                testing::ContainsRegex("QUAD\\(2,8,3\\) .* unmatched +- +[0-9]"));
    expect_failure("runs compare nope nope --db db", 1, "no run 'nope'");
}

TEST_F(CliRuns, ATableHasTheChosenColumns) {
    const std::string id = run_plan("1");
    EXPECT_THAT(output("\"$Q\" runs export --format markdown --columns rate,Set-up --db db"),
                HasSubstr("| Method | Work | Rate | Set-up |\n"));
    expect_failure("runs show --db db --columns speed " + id, 2, "speed-up");
}

TEST_F(CliRuns, EditsAndDeletes) {
    const std::string id = run_plan("1");
    output("\"$Q\" runs edit --db db --name Renamed --note 'A note' " + id);
    EXPECT_THAT(output("\"$Q\" runs show --db db " + id),
                testing::AllOf(HasSubstr("Renamed"), HasSubstr("Note: A note")));
    output("\"$Q\" runs delete --db db " + id);
    EXPECT_EQ(output("\"$Q\" runs list --json --db db"), "[]\n");
}

TEST_F(CliRuns, AKilledSweepKeepsItsSamplesAndIsPartial) {
    write_plan("1, 2", "600");
    run("\"$Q\" bench plan plan.json --db db & "
        "until \"$Q\" runs list --json --db db | grep -q '\"results\": 2'; do kill -0 $! || break; sleep 0.05; done; "
        "kill -9 $!; wait");
    const store::RunStore stored(folder / "db");
    const bench::Run kept = stored.load(stored.list().at(0).id);
    EXPECT_FALSE(kept.complete);
    EXPECT_THAT(kept.results.at(1).flags(), testing::Contains(bench::Flag::unfinished));
}

class CliRunFiles : public testing::Test, protected Shell {
protected:
    CliRunFiles() { std::filesystem::copy(vector_path("runs"), folder.path()); }
};

TEST_F(CliRunFiles, ABadValueIsRefusedWithItsRunAndKey) {
    expect_failure("runs import negative-setup.json", 1, "run 1 (3638fa07404e55c8), result 1: 'setup_seconds'");
    expect_failure("runs import dash-id.json", 1, "'id' cannot be empty, start with a dash");
}

TEST_F(CliRunFiles, AConflictIsReportedAndChangesNothing) {
    const std::string before = output(R"("$Q" runs import partial.json >&2; "$Q" runs export)");
    expect_failure("runs import partial-other.json", 1, "conflicts with the stored run");
    EXPECT_EQ(output(R"("$Q" runs export)"), before);
}

TEST_F(CliRunFiles, TimesBecomeUtc) {
    const Record list = flatten_json(output(R"("$Q" runs import runs-time-offset.json >&2; "$Q" runs list --json)"));
    EXPECT_EQ(list.at("1/started"), "2026-01-01T06:30:00Z");
}

TEST_F(CliRunFiles, NoControlCharacterReachesTheTerminal) {
    const std::string text = output(R"(set -e; exec 2>&1; id=3638fa07404e55c8
        jq '(.plan.note, .machine.cpu, .results[0].method) = "\u001b[2J\u009b\u007f\r\b"' escape-name.json | "$Q" runs import -
        "$Q" runs list; "$Q" runs show $id; "$Q" runs compare $id $id; "$Q" runs show $'\e[2J' || true
        for f in json csv markdown latex; do "$Q" runs export --format $f; "$Q" runs compare $id $id --format $f; done)");
    EXPECT_THAT(text, HasSubstr("]0;hi"));
    EXPECT_THAT(text, testing::Not(testing::ContainsRegex("[\x1B\x07\b\x7F]|\xC2\x9B|\r[^\n]")));
}

TEST_F(CliRunFiles, APlanTakesAWholeNumberWithAPointAndNamesTheLineOfAMistake) {
    EXPECT_EQ(flatten_json(output(R"("$Q" bench plan plan-word-bits-point.json --json)")).at("plan/word_bits"), "64");
    expect_failure("bench plan plan-trailing-comma.json", 1, "at line 4, column 1");
}

TEST_F(CliRunFiles, ADamagedRunIsNamedAndBlocksNoOther) {
    output(R"("$Q" runs import runs-time-offset.json --db db)");
    store::Database(folder / "db").script("UPDATE runs SET plan = '[]' WHERE id = '00000000000000aa'");
    const Outcome outcome = run(R"("$Q" runs export --db db)");
    EXPECT_EQ(flatten_json(outcome.out).at("runs/0/id"), "00000000000000bb");
    EXPECT_THAT(outcome.err, HasSubstr("run '00000000000000aa' is damaged"));
    output(R"("$Q" runs delete 00000000000000aa --db db)");
}

TEST_F(CliRunFiles, AFileLargerThanTheMemoryGoesInAndOut) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    GTEST_SKIP() << "a sanitizer cannot start under a limit on memory";
#endif
    EXPECT_EQ(output(R"(set -eo pipefail
        jq '.results[0].samples = [range(20000) + 0.25] | {schema: 1, runs: [.id = (range(100) | tostring)]}' partial.json >large
        ulimit -d 30000; test $(wc -c <large) -gt 40000000
        "$Q" runs import large; "$Q" runs export | grep -c '^ *19999.25$')"),
              "Imported 100 runs.\n100\n");

    const Outcome starved =
        run(R"(jq '.results = [range(12) as $i | .results[0] | .samples = [range(199999) + 1]]' partial.json >large
        ulimit -d 12000; "$Q" runs import large)");
    EXPECT_EQ(starved.code, 1);
    EXPECT_THAT(starved.err, HasSubstr("out of memory"));
}

TEST_F(CliRunFiles, AFullDiskEndsWithAMessage) {
    output(
        R"("$Q" runs import runs-time-offset.json --db db; jq '.results[0].samples = [range(99999) + 1]' partial.json >large)");
    expect_failure("runs export --db db >/dev/full", 1, "No space left");
    const Outcome outcome = run(R"(ulimit -f 200; "$Q" runs import large --db db)");
    EXPECT_EQ(outcome.code, 1);
    EXPECT_THAT(outcome.err, HasSubstr("cannot use the run database 'db'"));
    EXPECT_EQ(store::list_runs(folder / "db").size(), 2U);
}

// Root may write anywhere, so it asks as another user.
TEST(CliRunsReadOnly, ADatabaseInAReadOnlyFolderCanBeRead) {
    const Outcome outcome = Shell().run(R"sh(
        "$Q" bench mul --name kept --db 'r?o/db' >/dev/null 2>&1; cp "$Q" cli; chmod -R a+rX .; chmod -R a-w 'r?o'
        as=; [ "$(id -u)" = 0 ] && as="setpriv --reuid=65534 --regid=65534 --clear-groups"
        $as ./cli runs list --db 'r?o/db'; $as ./cli bench mul --db 'r?o/db' >/dev/null; chmod -R u+w 'r?o')sh");
    EXPECT_THAT(outcome.out, testing::HasSubstr("kept"));
    EXPECT_THAT(outcome.err, testing::HasSubstr("it is read-only"));
}

}  // namespace
}  // namespace quadlab::test
