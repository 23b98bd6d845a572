#include "engine/platform/host.hpp"

#include <gtest/gtest.h>

#include "tests/support/support.hpp"

namespace quadlab::platform {
namespace {

std::optional<std::size_t> quota_of(const std::map<std::string, std::string>& files) {
    const test::ScratchFolder root;
    for (const auto& [name, text] : files) {
        std::filesystem::create_directories((root / name).parent_path());
        root.write(name, text);
    }
    return quota_cores(root.path());
}

TEST(CpuQuota, IsTheTightestOnTheWayToTheGroup) {
    EXPECT_EQ(quota_of({{"proc/self/cgroup", "0::/user.slice/job.scope\n"},
                        {"sys/fs/cgroup/user.slice/cpu.max", "250000 100000\n"},
                        {"sys/fs/cgroup/user.slice/job.scope/cpu.max", "800000 100000\n"},
                        {"sys/fs/cgroup/system.slice/cpu.max", "100000 100000\n"}}),
              3U);
    EXPECT_EQ(quota_of({{"proc/self/cgroup", "0::/\n"}, {"sys/fs/cgroup/cpu.max", "50000 100000\n"}}), 1U);
}

TEST(CpuQuota, IsReadFromVersion1Too) {
    // A container sees its own group as the root, whatever the path says.
    EXPECT_EQ(quota_of({{"proc/self/cgroup", "5:cpuset:/docker/a\n4:cpu,cpuacct:/docker/a\n0::/\n"},
                        {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "200000\n"},
                        {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"}}),
              2U);
}

TEST(CpuQuota, MayBeAbsent) {
    EXPECT_EQ(quota_of({}), std::nullopt);
    EXPECT_EQ(quota_of({{"proc/self/cgroup", "1:cpu:/\n0::/\n"},
                        {"sys/fs/cgroup/cpu.max", "max 100000\n"},
                        {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"},
                        {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"}}),
              std::nullopt);
}

}  // namespace
}  // namespace quadlab::platform
