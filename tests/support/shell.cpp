#include "tests/support/shell.hpp"

#include <gmock/gmock.h>
#include <sys/wait.h>

namespace quadlab::test {

Outcome Shell::run(const std::string& script) const {
    records.write("script", "Q=${QUADLAB_TEST_CLI:-'" QUADLAB_CLI "'}\ncd '" + folder.path().string() + "'\n" + script);
    const std::string command =
        "cd '" + records.path().string() + "' && XDG_DATA_HOME=$PWD setsid -w bash script </dev/null >out 2>err";
    const int status = std::system(command.c_str());
    return {WEXITSTATUS(status), read_file(records / "out"), read_file(records / "err")};
}

std::string Shell::output(const std::string& script) const {
    const Outcome outcome = run(script);
    EXPECT_EQ(outcome.code, 0) << script << "\n" << outcome.err;
    return outcome.out;
}

void Shell::expect_failure(const std::string& arguments, int code, const std::string& words) const {
    const Outcome outcome = run("\"$Q\" " + arguments);
    EXPECT_EQ(outcome.code, code) << arguments;
    EXPECT_THAT(outcome.err, testing::HasSubstr(words)) << arguments;
}

}  // namespace quadlab::test
