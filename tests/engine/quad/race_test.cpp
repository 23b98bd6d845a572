#include <gmock/gmock.h>

#include "tests/support/scripted_race.hpp"

namespace quadlab::test {
namespace {

const Execution single_core{.device = {DeviceKind::cpu}, .threads = 1};

/// The seconds of a step of 1, 32 and 256 streams.
ScriptedRace race_of(double one, double narrow, double wide) {
    return {{{"quad-nested", one}, {"quad-bytesliced", narrow}, {"quad-bitmatrix", wide}}};
}

TEST(Race, TimesNothingForASmallJobOrANamedMethod) {
    ScriptedRace race;
    EXPECT_EQ(race.winner(1, 1, single_core), "quad-nested");
    EXPECT_EQ(race.winner(4096, 100, {.method = "quad-masked"}), "quad-masked");
    EXPECT_THAT(race.timed, testing::IsEmpty());
}

TEST(Race, GoesByTheClockWhereTheGuessesAreClose) {
    EXPECT_EQ(race_of(1e-3, 1e-2, 5e-3).winner(64, 100, single_core), "quad-bitmatrix");
    EXPECT_EQ(race_of(1e-3, 1e-3, 5e-3).winner(64, 100, single_core), "quad-bytesliced");
    EXPECT_EQ(race_of(1e-5, 1e-3, 5e-3).winner(8, 100, single_core), "quad-nested");
}

TEST(Race, KeepsItsTimingsForTheNextBatch) {
    ScriptedRace race = race_of(1e-4, 1e-3, 4e-3);
    EXPECT_EQ(race.winner(96, 100, single_core), "quad-bytesliced");
    EXPECT_EQ(race.winner(160, 1, single_core), "quad-bitmatrix");
    EXPECT_EQ(race.winner(3, 100, single_core), "quad-nested");
    EXPECT_THAT(race.timed, testing::UnorderedElementsAre("quad-nested", "quad-bytesliced", "quad-bitmatrix"));
}

TEST(Race, ChargesTheNarrowMethodLittleForItsIdleLanes) {
    // Eight streams cost 14 of 32 lanes, which is less than eight single steps. All 32 would be more.
    EXPECT_EQ(race_of(1e-4, 1e-3, 4e-3).winner(8, 100, single_core), "quad-bytesliced");
}

TEST(Race, TimesAgainWithMoreThreads) {
    const Execution two_cores{.device = {DeviceKind::cpu}, .threads = 2};
    // Two threads halve the narrow method's turns, and cannot share one set of the wide one's lanes.
    EXPECT_EQ(race_of(1e-4, 1e-3, 4e-3).winner(192, 100, two_cores), "quad-bytesliced");

    ScriptedRace sharing_a_core = race_of(1e-4, 1e-3, 4e-3);
    EXPECT_EQ(sharing_a_core.winner(96, 100, single_core), "quad-bytesliced");
    sharing_a_core.step_seconds["quad-bytesliced"] = 2e-3;
    EXPECT_EQ(sharing_a_core.winner(192, 100, two_cores), "quad-bitmatrix");
}

}  // namespace
}  // namespace quadlab::test
