// The two promises: scripts that were written for a release keep working, and what it stored opens whole.
#include <gmock/gmock.h>

#include "engine/text/parse.hpp"
#include "tests/support/shell.hpp"

namespace quadlab::test {
namespace {

/// The parameter names a folder that record.sh wrote. The tests work on a copy of it.
class Released : public testing::TestWithParam<const char*>, protected Shell {
protected:
    Released() { std::filesystem::copy(home / GetParam(), folder.path()); }

    static void expect_every_value(const Record& then, const Record& now) {
        EXPECT_FALSE(then.empty());
        for (const auto& [key, value] : then) {
            // A scheme's warning is the program's own sentence, and is not stored.
            if (key.ends_with("/warning")) continue;
            EXPECT_EQ(now.contains(key) ? now.at(key) : "missing", value) << key;
        }
    }

    Record recorded(const char* name) const { return flatten_json(read_file(folder / name)); }

    std::filesystem::path home = vector_path("../released");
};

TEST_P(Released, EveryCommandFlagKeyAndColumnIsStillThere) {
    if (!exists(folder / "interface.txt")) GTEST_SKIP() << "the next release has all of this one's interface";
    EXPECT_EQ(output("set -eo pipefail; '" + (home / "interface.sh").string() +
                     R"(' "$Q" | LC_ALL=C sort --unique | LC_ALL=C comm -13 - interface.txt)"),
              "");
}

// The promise covers what the user docs show. Commands and flags are in --help, and ids in the commands that list them.
TEST_P(Released, TheManualShowsEveryKeyAndColumnThatIsGuarded) {
    if (!exists(folder / "interface.txt")) GTEST_SKIP() << "the next release has all of this one's interface";
    const std::string page = read_file(home / "../../docs/json.md");
    const std::string names = output(R"(grep -E '^(key|column) ' interface.txt | grep -oE '[^ /]+$' | sort -u)");
    ASSERT_FALSE(names.empty());
    for (const std::string_view name : split(trim(names), '\n'))
        EXPECT_TRUE(page.find("`" + std::string(name) + "`") != std::string::npos) << name;
}

TEST_P(Released, ItsDatabaseOpensWhole) {
    expect_every_value(recorded("export.json"), flatten_json(output(R"("$Q" runs export --db runs.sqlite)")));
    EXPECT_EQ(flatten_json(output(R"("$Q" runs import export.json --db runs.sqlite --json)")).at("already_there"), "5");
}

TEST_P(Released, ItsDatabaseOpensWholeAndStaysAsItIsWhereItCannotBeUpgraded) {
    const std::string before = read_file(folder / "runs.sqlite");
    const std::string cli =
        "cp -n \"$Q\" cli && chmod a+rx . cli && chmod 444 runs.sqlite && " + as_another_user + "./cli ";
    expect_every_value(recorded("export.json"), flatten_json(output(cli + "runs export --db runs.sqlite")));
    EXPECT_THAT(run(cli + "runs delete --db runs.sqlite " + recorded("export.json").at("runs/0/id")).err,
                testing::HasSubstr("it is read-only"));
    EXPECT_TRUE(read_file(folder / "runs.sqlite") == before);
}

TEST_P(Released, ItsExportOpensWhole) {
    expect_every_value(recorded("export.json"),
                       flatten_json(output(R"("$Q" runs import export.json >&2 && "$Q" runs export)")));
}

TEST_P(Released, ItsPlanRunsWhole) {
    Record plan = recorded("plan.json");
    plan.erase("schema");
    expect_every_value(plan, flatten_json(output(R"("$Q" bench plan plan.json --json | jq .plan)")));
}

TEST_P(Released, ItsEncryptedFilesOpen) {
    EXPECT_EQ(output(R"("$Q" decrypt by-key.quad --key-file file.key -o -)"), "Attack at dawn.\n");
    EXPECT_EQ(output(R"("$Q" decrypt by-passphrase.quad --passphrase-file passphrase.txt -o -)"), "Attack at dawn.\n");
}

TEST_P(Released, ItsFolderOpensWhole) {
    if (!exists(folder / "folder.quad")) GTEST_SKIP() << "this release encrypted no folders";
    EXPECT_EQ(
        output(R"("$Q" decrypt folder.quad --key-file file.key && ')" + (home / "describe.sh").string() + "' folder"),
        read_file(folder / "folder.txt"));
    output(R"("$Q" verify folder.quad --key-file file.key --against folder)");
}

TEST_P(Released, ItsAttacksAreStillListed) {
    if (!exists(folder / "attacks.json")) GTEST_SKIP() << "this release stored no attacks";
    expect_every_value(recorded("attacks.json"), flatten_json(output(R"("$Q" runs attacks --db runs.sqlite --json)")));
}

TEST_P(Released, ItsSchemesKeysCiphertextsAndSignaturesOpen) {
    EXPECT_EQ(output(R"(for s in abc pmi+; do "$Q" scheme $s decrypt $s.enc --key-file $s.key; done)"), "dawn\ndawn\n");
    output(R"(set -e; for s in rainbow sflash; do
        "$Q" scheme $s verify message.txt --signature $s.sig --key-file $s.key; done)");
}

INSTANTIATE_TEST_SUITE_P(Releases, Released, testing::Values("7e6de33", "92bad3d", "0.3.0"), [](const auto& release) {
    std::string name = release.param;
    std::ranges::replace(name, '.', '_');
    return name;
});

}  // namespace
}  // namespace quadlab::test
