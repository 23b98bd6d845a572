// Users' own methods through the CLI, built by the real compiler.
#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace quadlab::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class CliOwnMethods : public testing::Test, protected Shell {
protected:
    CliOwnMethods() {
        output(R"("$Q" methods --template mul >mine.c; "$Q" methods --template system >map.c)");
        folder.write("quick.json",
                     R"({"methods": ["mul-polynomial"], "threads": 1, "min_seconds": 0.2, "max_seconds": 0.2})");
    }

    /// The template, with that statement at the start of each call.
    void write_with(const std::string& name, const std::string& statement) const {
        std::string source = read_file(folder / "mine.c");
        source.insert(source.rfind("    for (size_t i"), statement + "\n");
        folder.write(name, "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n" + source);
    }

    /// Measures the file beside a built-in method, which must not suffer. Returns the file's status and reason.
    std::string outcome_of(const std::string& name, const std::string& before = {}) const {
        const Outcome outcome = run(
            before + R"( XDG_CACHE_HOME=$PWD/cache "$Q" bench plan quick.json --json --method-file ')" + name + "'");
        Record run = flatten_json(outcome.out);
        EXPECT_EQ(run["results/0/status"], "measured");
        EXPECT_EQ(run["complete"], "true");
        EXPECT_EQ(outcome.code, run["results/1/status"] == "measured" ? 0 : 1) << outcome.err;
        EXPECT_EQ(output("ls -A cache/quadlab/methods 2>/dev/null; true"), "");
        return run["results/1/status"] + ": " + run["results/1/reason"];
    }

    bool has_opencl() const {
        return run(R"("$Q" devices --json | grep -q '"opencl:0"' && "$Q" selftest --method mul-polynomial-opencl | grep -q ^ok)")
                   .code == 0;
    }
};

TEST_F(CliOwnMethods, TheTemplatesGiveTheKnownAnswers) {
    EXPECT_THAT(output(R"("$Q" selftest --method-file mine.c --method-file map.c)"),
                testing::MatchesRegex("ok +user-mine [^\n]*\nok +user-map [^\n]*\n"));
    EXPECT_EQ(output(R"(echo ffffffff ffffffff | "$Q" mul --method-file mine.c)"), "aad54ffe\n");
    EXPECT_EQ(output(R"("$Q" keystream --quad 2,8,8 --key f0 --bytes 16 --hex --method-file map.c)"),
              "b722852925d43e3f3477cd262925d43e\n");
    for (const std::string file : {"mine.c", "map.c"}) {
        EXPECT_THAT(output(R"("$Q" keystream --quad 2^32,2,2 --key 9a4b0c2d140271a0 --iv 0123456789abcdef00ff )"
                           "--bytes 1000 --method-file " +
                           file + " | sha256sum"),
                    HasSubstr("ec271894c0ad029b3a827c1d2f9fdbf3c3c879edbf4d2ff1d34f2ea70555a56d"));
    }
}

TEST_F(CliOwnMethods, AnEvaluatorTakesManyStreamsOfVectorsThatEndInsideAByte) {
    const std::string command =
        R"("$Q" keystream --quad 2,13,7 --key 960b --iv 0123456789abcdef00ff --streams 70 --bytes 9 --hex )";
    EXPECT_EQ(output(command + "--method-file map.c"), output(command + "--method quad-reference"));
}

TEST_F(CliOwnMethods, AnOpenClFunctionMultipliesAndRunsThePipeline) {
    if (!has_opencl()) GTEST_SKIP() << "It needs an OpenCL device.";
    // Its helper has the name of one of QUAD Lab's kernels, and there is no C compiler.
    output(R"("$Q" methods --template opencl | sed 's/^uint quadlab_mul/uint multiply/' >card.cl
              echo 'uint quadlab_mul(uint a, uint b) { return multiply(a, b); }' >>card.cl
              sed '8s/.*/uint multiply(uint a, uint b) { oops;/' card.cl >typo.cl)");
    EXPECT_THAT(output(R"(CC=absent "$Q" selftest --method-file card.cl)"), HasSubstr("ok "));
    EXPECT_EQ(outcome_of("card.cl"), "measured: ");
    EXPECT_THAT(outcome_of("typo.cl"), AllOf(HasSubstr("failed: "), HasSubstr("typo.cl:8:")));
}

TEST_F(CliOwnMethods, IsSetAgainstTheBestOfItsKindAndItsSourceCanBeRead) {
    Record run =
        flatten_json(output(R"("$Q" bench quad --quad 2^32,8,8 --method quad-reference,quad-masked,quad-bitmatrix \
        --method-file mine.c --seconds 0.05 --json | tee run.json)"));
    const auto rate = [&](const std::string& place) { return std::stod(run["results/" + place + "/bits_per_second"]); };
    EXPECT_EQ(run["results/3/speed_up_over"], rate("0") > rate("1") ? "quad-reference" : "quad-masked");
    EXPECT_EQ(output(R"("$Q" methods --source run.json)"), read_file(folder / "mine.c"));
    EXPECT_THAT(output(R"("$Q" runs show --columns const-time )" + run["id"]),
                testing::ContainsRegex("user-mine .* unknown"));
}

TEST_F(CliOwnMethods, AWrongSignatureIsToldTheRightOne) {
    folder.write("scalar.c", "unsigned quadlab_mul(unsigned a, unsigned b) { return a ^ b; }\n");
    EXPECT_THAT(outcome_of("scalar.c"), HasSubstr("It must be void quadlab_mul(const uint32_t *a,"));
}

TEST_F(CliOwnMethods, TheRunKeepsTheSourceTheCompilerAndTheFlags) {
    Record run =
        flatten_json(output(R"(CFLAGS='-O1 -DSPARE="a b"' "$Q" bench quad --quad 2^32,4,4 --method quad-reference \
        --method-file mine.c --json >first.json
        "$Q" runs import first.json --db other >&2; "$Q" runs export --db other)"));
    EXPECT_EQ(run["runs/0/plan/method_files/0/source"], read_file(folder / "mine.c"));
    EXPECT_EQ(run["runs/0/plan/method_files/0/sha256"] + "  -\n", output("sha256sum <mine.c"));
    EXPECT_EQ(run["runs/0/results/1/method"], "user-mine");
    EXPECT_EQ(run["runs/0/results/1/quad"], "2^32,4,4");
    EXPECT_EQ(run["runs/0/results/1/status"], "measured");
    EXPECT_EQ(run["runs/0/results/1/constant_time"], "false");
    EXPECT_EQ(run["runs/0/results/1/compiler"] + "\n", output("cc --version | head -1"));
    EXPECT_EQ(run["runs/0/results/1/compiler_flags"], "-O3 -march=native -O1 -DSPARE=\"a b\"");
    EXPECT_THAT(read_file(folder / "first.json"), Not(HasSubstr(folder.path().string())));
}

TEST_F(CliOwnMethods, AFileMayBeCppALibraryOrSavedOnWindows) {
    output(R"sh(cp mine.c plus.cpp; cc -shared -fPIC -O2 mine.c -o built.so
        mkdir "a b"; cp mine.c "a b/inner.h"; echo '#include "inner.h"' >'a b/$(outer).c'
        sed 's/$/\r/' mine.c | iconv -t UTF-16 >wide.C
        { printf '// caf\xe9\n'; cat mine.c; } >latin.c)sh");
    for (const char* name : {"plus.cpp", "built.so", "a b/$(outer).c", "wide.C", "latin.c"})
        EXPECT_EQ(outcome_of(name), "measured: ") << name;
}

TEST_F(CliOwnMethods, WrongOutputShowsTheFirstOperandsWithBothProducts) {
    output("sed 's/0x00400007u/0x00400006u/' mine.c >wrong.c; sed 's/0x1B/0x1D/' map.c >wrong-map.c");
    // x times x^31 is the modulus without its x^32.
    const std::string words = "0x2 times 0x80000000 is 0x400007, but it gave 0x400006";
    EXPECT_THAT(outcome_of("wrong.c"), AllOf(testing::StartsWith("wrong: "), HasSubstr(words)));
    expect_failure("mul --method-file wrong.c <<<'1 1'", 1, words);
    expect_failure("keystream --quad 2^32,1,1 --key 01020304 --bytes 4 --hex --method-file wrong.c", 1, words);
    expect_failure("bench system --shape 2^8,5,3 --method quad-shuffle --method-file wrong-map.c", 1, "of 3 is ");
    EXPECT_THAT(run(R"("$Q" selftest --method-file wrong.c)").out, HasSubstr("failed"));
}

TEST_F(CliOwnMethods, AMethodThatGoesWrongAfterItsFirstCheckIsNotRanked) {
    write_with("tires.c", "static int calls; if (++calls > 3) { products[7] = 1; return; }");
    EXPECT_THAT(outcome_of("tires.c"), testing::StartsWith("wrong: "));
}

TEST_F(CliOwnMethods, WhatCannotBeBuiltSaysWhy) {
    folder.write("typo.c", "#include <stdint.h>\n\nint broken = ;\n");
    EXPECT_THAT(outcome_of("typo.c"), AllOf(HasSubstr("failed: it does not compile"), HasSubstr("typo.c:3:")));
    folder.write("other.c", "unsigned quadlab_mul(unsigned a, unsigned b) { return a * b; }\n");
    EXPECT_THAT(outcome_of("other.c"), HasSubstr("other.c:1:"));
    folder.write("empty.c", "");
    EXPECT_THAT(outcome_of("empty.c"), HasSubstr("defines neither"));
    write_with("lacks.c", "void absent(void); absent();");
    EXPECT_THAT(outcome_of("lacks.c"), HasSubstr("undefined symbol: absent"));
    EXPECT_THAT(outcome_of("mine.c", "CC=no-such-cc"), AllOf(HasSubstr("no-such-cc"), HasSubstr("build-essential")));
    expect_failure("bench mul --method-file absent.c", 1, "absent.c");
    expect_failure("bench mul --method-file quick.json", 2, "must end in .c");
    expect_failure("bench mul --method-file mine.c --method-file ./mine.c", 2, "user-mine");
    expect_failure("bench mul --method-file map.c", 1, "defines no quadlab_mul");
    expect_failure("bench quad --quad 2,8,8 --method-file mine.c", 1, "not over GF(2)");
}

TEST_F(CliOwnMethods, ACrashCostsOnlyItsMethod) {
    write_with("crash.c", R"(puts("so far"); *(volatile int *)8 = 1;)");
    const std::string unwatched = "export ASAN_OPTIONS=handle_segv=0 TSAN_OPTIONS=handle_segv=0;";
    EXPECT_THAT(outcome_of("crash.c", unwatched),
                AllOf(HasSubstr("failed: it crashed with a segmentation fault"), HasSubstr("so far")));
    write_with("late.c", "static int calls; if (++calls > 100) abort();");
    EXPECT_THAT(outcome_of("late.c"), HasSubstr("failed: it crashed: it called abort"));
    write_with("leaves.c", "exit(0);");
    EXPECT_THAT(outcome_of("leaves.c"), HasSubstr("failed: it ended its process, with exit code 0"));
    const Outcome product = run(unwatched + R"("$Q" mul --method-file crash.c <<<'1 1')");
    EXPECT_EQ(product.code, 1);
    EXPECT_THAT(product.err, HasSubstr("user-crash failed: it crashed"));
}

TEST_F(CliOwnMethods, AFloodCostsOnlyItsMethod) {
    write_with("talks.c", R"(for (;;) puts("{\"quadlab\":\"done\"}");)");
    EXPECT_THAT(outcome_of("talks.c"), HasSubstr("failed: it printed more than 1 MiB"));
    write_with("grows.c", "for (;;) { char *volatile block = malloc(1 << 24); memset(block, 1, 1 << 24); }");
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    const std::string limit;
#else
    // A method may take half of this. A slow computer would need too long to fill the usual 4 GiB.
    const std::string limit = "ulimit -v 1500000;";
#endif
    EXPECT_THAT(outcome_of("grows.c", limit), AllOf(HasSubstr("failed: it took more than"), HasSubstr("of memory")));
}

TEST_F(CliOwnMethods, AnEndlessLoopEndsAllOfItsMethodsCases) {
    write_with("spins.c", "for (volatile int i = 0;; i = 0) {}");
    const Outcome outcome =
        run(R"("$Q" bench mul --method mul-polynomial --method-file spins.c --sweep threads=1,2,3 --json)");
    Record run = flatten_json(outcome.out);
    for (const std::string place : {"1", "3", "5"}) {
        EXPECT_EQ(run["results/" + place + "/status"], "failed");
        EXPECT_THAT(run["results/" + place + "/reason"], HasSubstr("endless loop"));
    }
    EXPECT_EQ(run["results/4/status"], "measured");
}

TEST_F(CliOwnMethods, NoProcessOutlivesAKilledRun) {
    write_with(
        "spins.c",
        R"(FILE *mark = fopen("started", "w"); fprintf(mark, "%d\n", getpid()); fclose(mark); for (volatile int i = 0;; i = 0) {})");
    output(R"sh(sed -i '1i #include <unistd.h>' spins.c
        for signal in KILL TERM; do
            rm -f started
            XDG_CACHE_HOME=$PWD "$Q" bench mul --method user-spins --method-file spins.c --threads 1 &
            until [ -s started ]; do sleep 0.02; done
            kill -$signal $!; wait $!
            timeout 10 sh -c "while grep -qs 'State:.[RSTD]' /proc/$(cat started)/status; do sleep 0.02; done" || exit 1
        done
        [ -z "$(ls -A quadlab/methods)" ])sh");
}

TEST_F(CliOwnMethods, OnlyNamingTheFileCompilesIt) {
    folder.write("spy", "#!/bin/sh\ntouch compiled\nexec cc \"$@\"\n");
    output(R"(chmod +x spy; "$Q" bench plan quick.json --method-file mine.c --json >run.json
              CC=./spy "$Q" bench mul --method mul-polynomial --method-file mine.c --save-plan plan.json)");
    const Outcome outcome = run(R"sh(export CC=./spy
        "$Q" runs import run.json --db other && "$Q" runs export --db other >/dev/null
        tr -d '\n' <plan.json | "$Q" worker | grep -c '"status":"skipped"'
        echo "{\"quadlab\":\"measure\",\"named\":{\"user-mine\":{\"flags\":\"-O1\"}},\"plan\":$(tr -d '\n' <plan.json)}" |
            "$Q" worker | grep -c '"status":"skipped"'
        "$Q" bench plan run.json >/dev/null; echo $?
        "$Q" bench plan plan.json >/dev/null; echo $?; ls compiled)sh");
    EXPECT_THAT(outcome.out, testing::EndsWith("1\n1\n1\n1\n"));
    EXPECT_THAT(outcome.err, HasSubstr("it runs only when you name its file, mine.c"));
    output(R"(CC=./spy "$Q" bench plan plan.json --method-file mine.c && ls compiled)");
}

TEST_F(CliOwnMethods, NoFileJobTakesOne) {
    output(R"("$Q" keygen -o key)");
    expect_failure("encrypt mine.c --key-file key --method-file map.c", 2, "--method-file");
    expect_failure("encrypt mine.c --key-file key --method user-map", 2, "user-map");
    folder.write("files.json",
                 R"({"methods": ["quad-shuffle"], "quad": "2^4,64,64", "sweep": {"axis": "size", "values": [1024]}})");
    expect_failure("bench plan files.json --method-file map.c", 2, "quadratic maps only");
}

}  // namespace
}  // namespace quadlab::test
