// What leaves the CLI: files by their extensions, verdicts as exit codes, and results that must not be lost.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "engine/store/run_store.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/turns.hpp"

namespace quadlab::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class CliExports : public testing::Test, protected Shell {
protected:
    CliExports() {
        folder.write("plan", R"({"name": "Mine", "methods": ["mul-reference"], "max_seconds": 0})");
        store::RunStore(folder / "db")
            .import_runs(std::array{run_of("base", steady_result(100)), run_of("slow", steady_result(70)),
                                    run_of("busy", steady_result(50, {.cpu_share = 0.5}))});
    }

    static bench::Run run_of(const char* id, bench::Result result) {
        result.method = "mul-reference";
        return {id, "2026-01-02T03:04:05Z", true, {.name = id, .methods = {result.method}}, {}, {result}};
    }

    static constexpr std::array writers{"bench plan plan", "runs export", "runs compare base slow"};
};

TEST_F(CliExports, TheExtensionChoosesTheFormatInAnyLetterCase) {
    for (const std::string command : writers) {
        const auto written = [&](const std::string& name, const std::string& options = "") {
            output(fmt::format(R"("$Q" {} --db db --force -o {} {})", command, name, options));
            return read_file(folder / name);
        };
        EXPECT_THAT(written("R.CSV"), HasSubstr("method,")) << command;
        EXPECT_THAT(written("r.Md"), HasSubstr("| Method |")) << command;
        EXPECT_THAT(written("r.TeX"), HasSubstr("\\begin{tabularx}")) << command;
        EXPECT_THAT(written("r"), StartsWith("{")) << command;
        EXPECT_THAT(written("r.txt", "--format csv"), HasSubstr("method,")) << command;
    }
}

TEST_F(CliExports, AnExtensionThatCannotBeWrittenIsAUsageError) {
    for (const std::string command : writers) {
        expect_failure(command + " --db db -o fig.pdf", 2, "cannot write a .pdf file");
        expect_failure(command + " --db db -o fig.PNG --format csv", 2, "cannot write a .png file");
        expect_failure(command + " --db db -o r.txt", 2, "or add --format");
    }
    expect_failure("survey --device cpu --db db -o r.csv", 2, "a survey is JSON");
    expect_failure("bench mul --save-plan p.csv", 2, "the output is a plan");
    expect_failure("scheme rainbow export --key-file key -o key.pdf", 2, "the output is a system file");
    EXPECT_THAT(folder.names(), testing::ElementsAre("db", "plan"));
    EXPECT_EQ(store::list_runs(folder / "db").size(), 3U);
}

TEST_F(CliExports, FailBelowFailsOnlyForACaseThatIsSurelySlower) {
    expect_failure("runs compare base slow --db db --fail-below 0.9 -o r.json", 1,
                   "mul-reference (Products) is surely below 0.9: B / A is 0.700, in the interval 0.667 to 0.735");
    EXPECT_EQ(flatten_json(read_file(folder / "r.json")).at("matched/0/verdict"), "slower");
    expect_failure("runs compare base slow --db db --fail-below 0.72", 0, "not surely below 0.72");
    expect_failure("runs compare base busy --db db --fail-below 0.9", 0, "not surely below 0.9");
    expect_failure("runs compare slow base --db db --fail-below 1", 0, "passed: of 1 matched case");
    output(
        R"("$Q" runs show base --db db --json | jq '.id = "other" | .results[].method = "mul-normal"' >other; "$Q" runs import other --db db)");
    expect_failure("runs compare base other --db db --fail-below 0.9", 1, "nothing to check");
    for (const std::string bad : {"0", "90%", "nan", "inf", "0,9", "''"})
        expect_failure("runs compare base slow --db db --fail-below " + bad, 2, "takes a ratio above 0");
}

TEST_F(CliExports, AnExportOfOneRunIsAPlan) {
    output(
        R"(set -e; "$Q" bench plan plan --db own; "$Q" runs export --db own -o one.json; "$Q" bench plan one.json --db again)");
    EXPECT_EQ(store::list_runs(folder / "again").at(0).name, "Mine");
}

TEST_F(CliExports, ARunWithABadTimeIsNamedAndTheRestCanBeImported) {
    store::Database(folder / "db").script("UPDATE runs SET started = 'soon' WHERE id = 'slow'");
    expect_failure("runs export --db db -o all.json", 0, "run 'slow' is damaged, and is left out: 'started'");
    EXPECT_THAT(output(R"("$Q" runs import all.json --db other)"), StartsWith("Imported 2 runs"));
    expect_failure("runs export slow --db db", 1, "run 'slow' is damaged");
}

// The import holds its lock until the end of its input, which comes only once the benchmark has said that it waits.
TEST_F(CliExports, ABenchmarkDuringAnImportIsStored) {
    output(R"(set -e; "$Q" runs export --db db >all.json; mkfifo feed; "$Q" runs import feed --db new & exec 3>feed
        head -c -6 all.json >&3; printf '%200000s' '' >&3
        "$Q" bench plan plan --db new 2>log 3>&- & bench=$!
        until grep -q waiting log; do kill -0 $bench; sleep 0.05; done
        tail -c 6 all.json >&3; exec 3>&-; wait $bench; wait)");
    EXPECT_EQ(store::list_runs(folder / "new").size(), 4U);
    EXPECT_THAT(folder.names(), testing::Each(testing::Not(StartsWith("quadlab-run"))));
}

TEST_F(CliExports, MulTakesMoreInputThanItsMemory) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    GTEST_SKIP() << "a sanitizer cannot start under a limit on memory";
#endif
    EXPECT_EQ(
        output(
            R"(ulimit -d 30000; yes '12345678 9abcdef0' | head -n 2000000 | "$Q" mul --device cpu | grep -c 808e945d)"),
        "2000000\n");
}

}  // namespace
}  // namespace quadlab::test
