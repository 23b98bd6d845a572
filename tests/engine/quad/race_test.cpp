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
    // Two threads halve the one-stream method's time, and cannot share one set of lanes.
    EXPECT_EQ(race.winner(21, 1, {.device = {DeviceKind::cpu}, .threads = 2}), "quad-masked");
}

}  // namespace
}  // namespace quadlab::test
