#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace quadlab::test {
namespace {

using testing::HasSubstr;

class CliSecurity : public testing::Test, protected Shell {};

TEST_F(CliSecurity, KeepsAnAttackWithoutItsKey) {
    output(R"("$Q" attack --quad 2,8,8 --keystream b722852925d43e3f --algorithm wiedemann --db runs.db)");
    const Record stored = flatten_json(output(R"("$Q" runs attacks --db runs.db --json)"));
    EXPECT_EQ(stored.at("0/quad"), "2,8,8");
    EXPECT_EQ(stored.at("0/algorithm"), "wiedemann");
    EXPECT_FALSE(stored.contains("0/key") || stored.contains("0/keystream") || stored.contains("1/quad"));
    expect_failure("attack --quad 2^8,4,4 --algorithm gray", 2, "needs GF(2)");
}

TEST_F(CliSecurity, AttacksTheKnownKeystream) {
    const Record result = flatten_json(output(R"("$Q" attack --quad 2,8,8 --keystream B722852925d43e3f --json)"));
    EXPECT_EQ(result.at("key"), "f0");
    EXPECT_THAT(result.at("prediction"), testing::StartsWith("3477cd262925d43e"));
    EXPECT_THAT(output(R"("$Q" attack --quad 2^16,3,3)"), HasSubstr("(they do follow)"));
    expect_failure("attack --quad 2,160,160", 2, "2^161.6");
    expect_failure("attack --quad 2,8,8 --keystream xyz", 2, "hex digits");
}

TEST_F(CliSecurity, FindsParametersWithTheirMeasuredSpeed) {
    const Record run = flatten_json(output(R"("$Q" bench quad --quad 2,20,20 --db runs.db --json)"));
    const Record found = flatten_json(output(R"("$Q" security --level 10 --db runs.db --json)"));
    EXPECT_EQ(found.at("0/quad"), "2,20,20");
    EXPECT_EQ(found.at("0/bits_per_second"), run.at("results/0/bits_per_second"));
    EXPECT_FALSE(found.contains("1/bits_per_second"));
    expect_failure("security", 2, "--quad or --level");
}

TEST(CliFrontier, TheCommandNamesTheFastestPointThatReachesTheLevelAndStoresTheRun) {
    const Shell shell;
    EXPECT_EQ(shell.output(R"("$Q" frontier --level 64 --seconds 5 --device cpu --db db --json >out &&
        jq '.level == 64 and .winner.on_frontier and .winner == ([.points[] | select(.bits >= 64)] | max_by(.bits_per_second))' out)"),
              "true\n");
    EXPECT_THAT(shell.output(R"sh("$Q" runs show "$(jq -r .run out)" --db db)sh"), HasSubstr("Frontier at 64 bits"));
    shell.expect_failure("frontier --level 1024 --db db", 1, "no parameters that QUAD Lab can run reach 1024 bits");
}

TEST(CliFrontier, TakesOneOfNistsCategoriesAsTheLevel) {
    const Shell shell;
    EXPECT_EQ(shell.output(R"("$Q" frontier --level nist1 --seconds 6 --device cpu --db db --json |
        jq -c '[.level, .level_unit, .winner.bit_operations >= 143, .winner.nist_category, .winner.streams > 1]')"),
              "[143,\"bit_operations\",true,1,true]\n");
    shell.expect_failure("frontier --level nist2", 2, "nist1, nist3 or nist5");
}

TEST(CliCosts, TheCheapestAttackIsNamedByItsBitOperations) {
    const Shell shell;
    EXPECT_EQ(shell.output(R"("$Q" security --quad 2^4,100,100 --json |
        jq -c '[.estimate.bits + 0, .cheapest, .nist_category, ([.figures[].bit_operations] | all)]')"),
              "[200,\"xl\",1,true]\n");
    EXPECT_THAT(shell.output(R"("$Q" security --quad 2^4,64,72)"), HasSubstr("below NIST's category 1"));
}

}  // namespace
}  // namespace quadlab::test
