#include <gmock/gmock.h>

#include "tests/support/scripted_race.hpp"

namespace quadlab::test {
namespace {

const Execution single_core{.device = {DeviceKind::cpu}, .threads = 1};

TEST(Race, TimesNothingForASmallJobOrANamedMethod) {
    ScriptedRace race;
    EXPECT_EQ(race.winner(1, 1, single_core), "quad-masked");
    EXPECT_EQ(race.winner(4096, 100, {.method = "quad-masked"}), "quad-masked");
    EXPECT_THAT(race.timed, testing::IsEmpty());
}

TEST(Race, GoesByTheClockWhereTheGuessesAreClose) {
    // A step of 256 streams takes as long as 5 single steps on one computer, and as 50 on another.
    EXPECT_EQ((ScriptedRace{{{"quad-masked", 1e-3}, {"quad-bitmatrix", 5e-3}}}.winner(8, 100, single_core)),
              "quad-bitmatrix");
    EXPECT_EQ((ScriptedRace{{{"quad-masked", 1e-4}, {"quad-bitmatrix", 5e-3}}}.winner(8, 100, single_core)),
              "quad-masked");
}

TEST(Race, KeepsItsTimingsForTheNextBatch) {
    ScriptedRace race{{{"quad-masked", 1e-4}, {"quad-bitmatrix", 2e-3}}};
    EXPECT_EQ(race.winner(12, 100, single_core), "quad-masked");
    EXPECT_EQ(race.winner(19, 1, single_core), "quad-masked");
    EXPECT_EQ(race.winner(21, 1, single_core), "quad-bitmatrix");
    EXPECT_THAT(race.timed, testing::UnorderedElementsAre("quad-masked", "quad-bitmatrix"));
}

TEST(Race, TimesAgainWithMoreThreads) {
    const Execution two_cores{.device = {DeviceKind::cpu}, .threads = 2};
    // Two threads halve the one-stream method's turns, and cannot share one set of lanes.
    ScriptedRace race{{{"quad-masked", 1e-4}, {"quad-bitmatrix", 2e-3}}};
    EXPECT_EQ(race.winner(30, 100, two_cores), "quad-masked");

    ScriptedRace sharing_a_core{{{"quad-masked", 1e-4}, {"quad-bitmatrix", 2e-3}}};
    EXPECT_EQ(sharing_a_core.winner(12, 100, single_core), "quad-masked");
    sharing_a_core.step_seconds["quad-masked"] = 2e-4;
    EXPECT_EQ(sharing_a_core.winner(30, 100, two_cores), "quad-bitmatrix");
}

}  // namespace
}  // namespace quadlab::test
