#include <gmock/gmock.h>

#include <random>

#include "tests/support/shell.hpp"

namespace quadlab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class CliFolders : public testing::Test, protected Shell {
protected:
    void SetUp() override { folder.write("key", read_file(vector_path("files/example.key"))); }

    void copy_vector(const std::string& name) const { folder.write(name, read_file(vector_path("files-2/" + name))); }

    void grow_random_tree(std::mt19937& random) const {
        const std::vector<std::string> names = {"a",          "caf\u00e9", "caf\xE9",
                                                "two\nlines", "-x ",       std::string(200, 'n')};
        std::vector<std::string> folders = {"tree"};
        std::filesystem::create_directory(folder / "tree");
        for (int i = 0; i < 30; ++i) {
            std::string path = folders.at(random() % folders.size());
            path += "/" + names.at(random() % names.size()) + std::to_string(i);
            if (const auto kind = random() % 4; kind == 0) {
                std::filesystem::create_directory(folder / path);
                folders.push_back(path);
            } else if (kind == 1) {
                std::filesystem::create_symlink("../" + names.at(random() % names.size()), folder / path);
            } else {
                folder.write(path, pattern(kind == 2 ? random() % 3 : random() % 20'000));
            }
        }
    }
};

TEST_F(CliFolders, RandomTreesComeBack) {
    for (unsigned seed = 1; seed <= 4; ++seed) {
        std::mt19937 random(seed);
        grow_random_tree(random);
        output(R"("$Q" encrypt tree/ --key-file key && "$Q" verify tree.quad --key-file key --against tree &&
            mv tree kept && "$Q" decrypt tree.quad --key-file key)");
        EXPECT_EQ(run("diff -r --no-dereference kept tree").code, 0) << seed;
        output("rm -r kept tree tree.quad");
    }
}

TEST_F(CliFolders, OpensTheFolderOfAnotherImplementation) {
    copy_vector("folder.quad");
    EXPECT_EQ(
        output(R"("$Q" decrypt folder.quad --key-file key && cd folder && cat latest/caf* empty && readlink latest)"),
        "hello\nnotes\n");
    expect_failure("decrypt folder.quad --key-file key --force", 1, "never replaces");
}

TEST_F(CliFolders, ARefusedFolderLeavesNothing) {
    copy_vector("bad-parent.quad");
    copy_vector("bad-through-link.quad");
    output(R"(mkdir in out; head -c 99K /dev/zero >in/a; "$Q" encrypt in --key-file key -o - | head -c 90K >cut.quad
        "$Q" keygen -o other)");
    for (const std::string arguments : {"bad-parent.quad --key-file key", "bad-through-link.quad --key-file key",
                                        "cut.quad --key-file key", "cut.quad --key-file other"}) {
        EXPECT_NE(run(R"("$Q" decrypt -o out/tree )" + arguments).code, 0) << arguments;
        EXPECT_EQ(output("ls -A out"), "") << arguments;
    }
}

TEST_F(CliFolders, AnOutputInsideTheFolderIsNotPackedAndTarReadsTheRest) {
    EXPECT_EQ(output(R"(mkdir in; echo text >in/a; "$Q" encrypt in --key-file key -o in/all.quad &&
        "$Q" decrypt in/all.quad --key-file key -o - | tar t | grep -v '/$')"),
              "a\n");
}

TEST_F(CliFolders, OneFailureDoesNotStopSeveralInputs) {
    output("mkdir in out back; echo text >a");
    const Outcome outcome = run(R"("$Q" encrypt a missing in --key-file key --output-dir out)");
    EXPECT_NE(outcome.code, 0);
    EXPECT_THAT(outcome.err, HasSubstr("2 of 3"));
    EXPECT_EQ(output(R"(mv out/a.quad out/a.QUAD; "$Q" decrypt out/* --key-file key --output-dir back && ls -p back)"),
              "a\nin/\n");
}

TEST_F(CliFolders, VerifyNamesADifferenceFromTheOriginal) {
    output(R"(mkdir in; echo text >in/a; "$Q" encrypt in --key-file key; touch in/new)");
    const std::string verify = R"("$Q" verify in.quad --key-file key --against in)";
    EXPECT_THAT(run(verify).err, HasSubstr("that the encrypted copy lacks"));
    output("rm in/new; echo test >in/a");
    EXPECT_THAT(run(verify).err, HasSubstr("differs from the encrypted copy"));
}

TEST_F(CliFolders, VerifyGoesOnAfterABadInput) {
    const Outcome outcome =
        run(R"("$Q" keygen -o k; echo a >a; "$Q" encrypt a --key-file k; "$Q" verify a a.quad --key-file k)");
    EXPECT_EQ(outcome.code, 1);
    EXPECT_EQ(outcome.out, "'a.quad' is intact, and holds 2 bytes\n");
}

TEST_F(CliFolders, RunningOutOfThreadsIsSaidInThoseWords) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    GTEST_SKIP() << "a sanitizer cannot start under a limit on address space";
#endif
    // Each thread's stack takes a third of the address space that is allowed.
    const Outcome outcome = run(R"("$Q" keygen -o k; head -c 9000000 /dev/zero >large
        ulimit -s 1000000 -v 3000000; "$Q" encrypt large --key-file k --threads 4)");
    EXPECT_EQ(outcome.code, 1);
    EXPECT_THAT(outcome.err, testing::HasSubstr("out of threads"));
    EXPECT_FALSE(std::filesystem::exists(folder / "large.quad"));
}

TEST_F(CliFolders, NamesConvertedLineEnds) {
    copy_vector("line-ends-changed.quad");
    EXPECT_THAT(run(R"("$Q" decrypt line-ends-changed.quad --key-file key)").err, HasSubstr("changed its line ends"));
    EXPECT_THAT(folder.names(), ElementsAre("key", "line-ends-changed.quad"));
}

TEST_F(CliFolders, ATerminalGetsTextButNoBinary) {
    const auto on_terminal = [&](const std::string& plaintext) {
        folder.write("in", plaintext);
        return run(R"(export Q; "$Q" encrypt in --key-file key --force
            script -qec '"$Q" decrypt in.quad --key-file key -o -' /dev/null </dev/null)");
    };
    EXPECT_THAT(on_terminal("plain words\n").out, HasSubstr("plain words"));
    EXPECT_THAT(on_terminal(pattern(300)).out, HasSubstr("would garble the terminal"));
}

}  // namespace
}  // namespace quadlab::test
