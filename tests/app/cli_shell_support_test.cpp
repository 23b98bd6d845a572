#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace quadlab::test {
namespace {

TEST(CliShellSupport, BashCompletesCommandsOptionsAndMethodsAndLeavesFiles) {
    const Shell shell;
    shell.folder.write("try.sh", R"sh(source <("$1" completion)
        try() { COMP_WORDS=(quadlab-cli "$@"); COMP_CWORD=$#; COMPREPLY=(); _quadlab_cli q "${@: -1}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}"; }
        try enc; try scheme pmi+ dec; try bench quad --qu; try bench mul --method mul-cl; try encrypt no
        try bench mul --method mul-clmul,mul-nt; try bench mul --method = al; try bench mul --method quad-
        try --v; try reproduce --quick tanaka-q; try methods abc-decrypt-t
        try bench scheme --scheme abc-7; try bench scheme --method scheme-t; try runs export --format l; try runs show --unit G
        try survey --device ""; try encrypt --quad 2^32,9; try mul --field 2^1
        try decrypt --method quad-bitmatrix-; try decrypt --method quad-normal-table)sh");
    EXPECT_EQ(shell.output(R"(bash try.sh "$Q")"),
              "encrypt\ndecrypt\n--quad\nmul-clmul\n\n"
              "mul-clmul,mul-ntl\nall\n\n--version\ntanaka-quad\nabc-decrypt-tuned\n"
              "abc-7\nscheme-tensor-cuda\nlatex\nGbit/s GB/s\ncpu cuda opencl\n"
              "2^32,96,96\n2^16\nquad-bitmatrix-cuda quad-bitmatrix-opencl\n\n");
}

TEST(CliShellSupport, TheManualReachesNestedCommands) {
    EXPECT_THAT(Shell().output(R"("$Q" manual)"), testing::HasSubstr(".SS \\&quadlab\\-cli scheme rainbow sign\n"));
    const std::string on_a_terminal = Shell().output(R"(script -qec "'$Q' manual" /dev/null)");
    EXPECT_THAT(on_a_terminal, testing::HasSubstr("\nquadlab-cli scheme rainbow sign\r\n"));
    EXPECT_THAT(on_a_terminal, testing::Not(testing::HasSubstr(".TP")));
}

}  // namespace
}  // namespace quadlab::test
