#include "engine/platform/output_file.hpp"

#include <gmock/gmock.h>

#include <future>

#include "engine/platform/work.hpp"
#include "tests/support/support.hpp"

namespace quadlab::platform {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// Each test runs with an unnamed file, and as on a file system without them.
class Output : public testing::TestWithParam<bool> {
protected:
    static OutputOptions options(bool replace) { return {.replace = replace, .force_temporary_name = GetParam()}; }

    test::ScratchFolder folder;
    fs::path path = folder / "-out é";
};

TEST_P(Output, GetsItsNameOnlyOnCommit) {
    OutputFile file(path, options(false));
    file.write(bytes_of("data"));
    EXPECT_FALSE(fs::exists(path));
    file.commit();
    EXPECT_EQ(test::read_file(path), "data");
    EXPECT_EQ(folder.names().size(), 1U);
}

TEST_P(Output, LeavesNothingWithoutCommit) {
    OutputFile(path, options(false)).write(bytes_of("data"));
    EXPECT_THAT(folder.names(), testing::IsEmpty());
}

TEST_P(Output, KeepsAFileThatAppearsMeanwhile) {
    {
        OutputFile file(path, options(false));
        test::write_file(path, "theirs");
        EXPECT_THROW(file.commit(), OutputExists);
    }
    EXPECT_EQ(test::read_file(path), "theirs");
    EXPECT_EQ(folder.names().size(), 1U);
}

TEST_P(Output, NamesThePathInErrors) {
    const auto error = [](const fs::path& bad) {
        return test::message_of<Error>([&] { OutputFile(bad, options(true)); });
    };
    EXPECT_THAT(error(folder / "missing/out"), HasSubstr("missing/out': No such file"));
    EXPECT_THAT(error(folder.path()), HasSubstr("is a folder"));
}

INSTANTIATE_TEST_SUITE_P(TemporaryName, Output, testing::Bool());

TEST(Abandonable, ReturnsOnAStopWhileTheTaskGoesOn) {
    const std::stop_source source;
    std::promise<void> release;
    const auto task = [source, released = release.get_future().share()] {
        source.request_stop();
        released.wait();
    };
    EXPECT_THROW(run_abandonable(task, source.get_token()), Cancelled);
    release.set_value();
}

}  // namespace
}  // namespace quadlab::platform
