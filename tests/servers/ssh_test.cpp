// The CLI against a real sshd on the loopback address.
#include <gmock/gmock.h>

#include "tests/servers/cluster.hpp"

namespace quadlab::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class OverSsh : public testing::Test {
protected:
    void SetUp() override {
        if (!server.is_up()) GTEST_SKIP() << "It needs sshd.";
    }

    void expect_refusal(const std::string& script, const std::string& words, int code = 1) const {
        const Outcome outcome = server.run(script);
        EXPECT_EQ(outcome.code, code) << script;
        EXPECT_THAT(outcome.err, HasSubstr(words));
    }

    Cluster server{false};
};

TEST_F(OverSsh, TheProgramIsCopiedOnceWhateverTheShellPrints) {
    const Outcome first = server.run("there devices");
    EXPECT_EQ(first.code, 0) << first.err;
    EXPECT_THAT(first.err, HasSubstr("gpu01: copying the program"));
    EXPECT_EQ(first.out, server.output("\"$Q\" devices"));
    EXPECT_THAT(server.run("there devices").err, Not(HasSubstr("copying")));
    server.output("cmp \"$Q\" server/home/.cache/quadlab/programs/*");
}

TEST_F(OverSsh, OneRunHasTheResultsOfEachComputerAndKeepsTheirMachines) {
    server.output("there bench mul --method mul-clmul --threads 1 --host local --host gpu02");
    const std::string hosts =
        R"(jq -c '[([.. | .results? | arrays | .[] | [.host, .status]] | sort), [.. | .hosts? | arrays | .[] | .host]]')";
    const std::string expected = R"([[[null,"measured"],["gpu01","measured"],["gpu02","measured"]],["gpu01","gpu02"]])"
                                 "\n";
    EXPECT_EQ(server.output("latest_run | tee run.json | " + hosts), expected);
    EXPECT_EQ(server.output("\"$Q\" runs import run.json --db other >&2 && \"$Q\" runs export --db other | " + hosts),
              expected);
    EXPECT_EQ(server.output("\"$Q\" runs export --format csv | tr -d '\\r\"' | awk -F, '{ print $(NF - 13) }' | sort"),
              "\ngpu01\ngpu02\nhost\n");
    EXPECT_EQ(server.output("\"$Q\" runs list --json | jq -r '.[0].servers'"), "gpu01, gpu02\n");
    EXPECT_EQ(server.output("find server/home -name '*.sqlite*'"), "");
}

TEST_F(OverSsh, ACopyThatAnotherServerBroughtMeanwhileIsNotReplaced) {
    server.output(R"(printf '%s\n' '#!/bin/sh' "cd '$PWD'" \
        'p=$(echo server/home/.cache/quadlab/programs/*); cp "$p" first; chmod 700 first; ln first "${p%.*}"' \
        'exec /usr/bin/sha256sum' >server/home/bin/sha256sum; chmod +x server/home/bin/sha256sum; there devices)");
    EXPECT_EQ(server.output("stat --format %i server/home/.cache/quadlab/programs/*"),
              server.output("stat --format %i first"));
}

TEST_F(OverSsh, ARefusedKeyIsReported) {
    expect_refusal(": >server/user.key.pub; there devices",
                   "(exit code 255): " + server.output("printf %s \"$(id -un)\"") + "@127.0.0.1: Permission denied");
}

TEST_F(OverSsh, AChangedOrUnknownHostKeyEndsTheAttempt) {
    expect_refusal("echo \"test-server $(cat server/user.key.pub)\" >server/known_hosts; there devices", "has changed");
    expect_refusal(": >server/known_hosts; there devices", "Host key verification failed");
    EXPECT_EQ(server.output("cat server/known_hosts; ls -A server/home"), "bin\n");
}

TEST_F(OverSsh, AServerThatDoesNotSuitIsToldWhy) {
    const auto pretend = [](const std::string& program, const std::string& body) {
        return "rm -f server/home/bin/*; printf '#!/bin/sh\\n%s\\n' '" + body + "' >server/home/bin/" + program +
               "; chmod +x server/home/bin/*; there devices";
    };
    expect_refusal(pretend("getconf", "echo glibc 2.17"),
                   "it has glibc 2.17, and the program for servers needs glibc 2.");
    expect_refusal(pretend("getconf", "false"), "it has no glibc");
    expect_refusal(pretend("uname", "[ $1 = -s ] && echo Linux || echo ppc64le"), "its processor is ppc64le");
    expect_refusal(pretend("uname", "echo Darwin"), "it runs Darwin");
}

TEST_F(OverSsh, WithoutAProgramToCopyTheServersOwnServesOrTheCommandIsNamed) {
    const std::string alone = "mkdir -p a/b/bin; cp \"$Q\" a/b/bin; a/b/bin/quadlab-cli devices --host gpu01";
    expect_refusal(alone, "installer/quickstart.sh server");
    EXPECT_THAT(server.output("cp \"$Q\" server/home/bin; " + alone), HasSubstr("cpu"));
    expect_refusal("\"$Q\" devices --host gpu01 --server-cli server/user.key", "is not a quadlab-cli for Linux");
}

TEST_F(OverSsh, NamesAndNotesStayHereAndFilesCannotNameAHost) {
    const std::string script = R"sh(
        printf '#!/bin/sh\necho "$@" >>sent\ntee -a sent | %s "$@"\n' "$QUADLAB_SSH_COMMAND" >spy; chmod +x spy
        there devices >&2
        export QUADLAB_SSH_COMMAND=./spy
        there bench mul --method mul-clmul --name '$(touch owned) zebra' --note '"; touch owned; zebra' >&2
        grep -c mul-clmul sent; grep -c zebra sent; find . -name owned; rm sent
        echo '{"methods": ["mul-clmul"], "host": "gpu01", "launcher": "touch owned;"}' >plan.json
        "$Q" bench plan plan.json >&2; latest_run >run.json; "$Q" bench plan run.json >&2
        find . -name owned -o -name sent)sh";
    EXPECT_EQ(server.output(script), "1\n0\n");
    for (const std::string name : {"-oProxyCommand=x", "'a;b'", "'$(id)'", "'a b'", "''"})
        expect_refusal("\"$Q\" devices --host=" + name + " --json", "", 2);
}

TEST_F(OverSsh, ACutConnectionKeepsWhatArrivedAndLeavesNoProcess) {
    const Outcome outcome = server.run(R"sh(
        start_long_run; eventually has_samples
        pkill -KILL -f "^ssh -F $PWD/server/"; wait $!; echo $?
        eventually nothing_runs_there; has_samples && cat said >&2)sh");
    EXPECT_EQ(outcome.out, "1\n");
    EXPECT_THAT(outcome.err, HasSubstr("server gpu01: the connection ended"));
}

// A stopped ssh keeps its socket open and passes nothing on, as a dead network does.
TEST_F(OverSsh, ASilentConnectionEndsOnBothSides) {
    const Outcome outcome = server.run(R"sh(
        start_long_run; eventually has_samples
        pkill -STOP -f "^ssh -F $PWD/server/"; kill -STOP $!
        eventually nothing_runs_there
        kill -CONT $!; set +m; eventually grep -q 'has been silent' said; has_samples && echo kept)sh");
    EXPECT_EQ(outcome.out, "kept\n") << outcome.err;
}

TEST_F(OverSsh, AUsersMethodIsCompiledThereForAUsersSystem) {
    server.output(R"sh("$Q" methods --template system >map.c; printf 'GF(2)\nx1*x2 + x3\nx2*x3 + 1\n' >system.txt
        cc -shared -fPIC map.c -o built.so)sh");
    const std::string command =
        "CC=absent CFLAGS=-O2 there bench system system.txt --method user-map --method-file map.c --streams 1 ";
    const std::string summary =
        "latest_run | jq -c '.. | .results? | arrays | .[] | [.host, .status, .compiler_flags, .system_file]'";
    const std::string expected = R"(["gpu01","measured","-O3 -march=native -O2","system.txt"])"
                                 "\n";
    EXPECT_EQ(server.output(command + ">&2; " + summary), expected);
    EXPECT_THAT(server.output("there selftest --method-file map.c"), testing::StartsWith("ok "));
    expect_refusal("there bench quad --quad 2,8,8 --method-file built.so", "a shared library is not sent to a server");
}

TEST_F(OverSsh, ARunIsDetachedWithoutSlurmToo) {
    EXPECT_EQ(server.output(R"sh(
        sed -i 's#/home/bin:/usr/bin:/bin#/home/bin#' server/sshd_config; kill -HUP "$(cat server/sshd.pid)"
        for tool in sh uname getconf mkdir chmod head sha256sum mv rm find touch setsid grep; do
            ln -s "$(type -P $tool)" server/home/bin; done
        eventually there devices >&2
        there bench mul --method mul-clmul --detach --json | jq -r '.job | split(" ")[0]'
        is_collected() { there runs fetch --json | grep -q collected; }
        eventually is_collected; has_samples)sh"),
              "process\n");
}

}  // namespace
}  // namespace quadlab::test
