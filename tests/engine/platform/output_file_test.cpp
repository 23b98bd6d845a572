#include "engine/platform/output_file.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <future>

#include "engine/platform/input_file.hpp"
#include "engine/platform/work.hpp"
#include "tests/support/support.hpp"

namespace quadlab::platform {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

/// Each test runs with an unnamed file, and as on a file system without them.
class Output : public testing::TestWithParam<bool> {
protected:
    static OutputOptions options(bool replace) { return {.replace = replace, .force_temporary_name = GetParam()}; }

    test::ScratchFolder folder;
    fs::path path = folder / "-out \xFF é";
};

TEST_P(Output, GetsItsNameOnlyOnCommit) {
    OutputFile file(path, options(false));
    file.write(bytes_of("data"));
    EXPECT_FALSE(fs::exists(path));
    file.commit();
    EXPECT_EQ(test::read_file(path), "data");
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_EQ(folder.names().size(), 1U);
}

TEST_P(Output, APublicFileGetsThePermissionsOfAnyNewFile) {
    OutputFile(path, {.is_private = false, .force_temporary_name = GetParam()}).commit();
    EXPECT_EQ(fs::status(path).permissions(), fs::status(folder.write("plain", "")).permissions());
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

TEST_P(Output, ReplacesTheFileBehindALinkAtTheEnd) {
    folder.write("target", "old");
    fs::create_symlink("target", folder / "link");
    EXPECT_THROW(OutputFile(folder / "link", options(false)), OutputExists);
    OutputFile file(folder / "link", options(true));
    file.write(bytes_of("new"));
    EXPECT_EQ(test::read_file(folder / "target"), "old");
    file.commit();
    EXPECT_EQ(test::read_file(folder / "target"), "new");
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_THAT(folder.names(), ElementsAre("link", "target"));
}

TEST_P(Output, KeepsALinkThatLeadsNowhere) {
    fs::create_symlink("target", folder / "link");
    fs::create_symlink("unmounted/target", folder / "broken");
    OutputFile(folder / "link", options(true)).commit();
    EXPECT_THROW(OutputFile(folder / "broken", options(true)), Error);
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_THAT(folder.names(), ElementsAre("broken", "link", "target"));
}

TEST_P(Output, NamesThePathInErrors) {
    const auto error = [](const fs::path& bad) {
        return test::message_of<Error>([&] { OutputFile(bad, options(true)); });
    };
    EXPECT_THAT(error(folder / "missing/out"), HasSubstr("missing/out': No such file"));
    EXPECT_THAT(error(folder.path()), HasSubstr("is a folder"));
}

INSTANTIATE_TEST_SUITE_P(TemporaryName, Output, testing::Bool());

TEST(NamedPipe, IsWrittenToAndReadFrom) {
    const test::ScratchFolder folder;
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    const std::string sent = test::pattern(200'000);
    auto writer = std::async(std::launch::async, [&] {
        OutputFile file(folder / "pipe", {});
        file.write(bytes_of(sent));
        file.commit();
    });
    std::vector<std::uint8_t> received(sent.size() + 1);
    received.resize(InputFile(folder / "pipe").read(received));
    writer.get();
    EXPECT_TRUE(text_of(received) == sent);
    EXPECT_TRUE(fs::is_fifo(folder / "pipe"));
}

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
