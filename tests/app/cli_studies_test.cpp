// Grids, resuming and many files, as a researcher's scripts use them.
#include <gmock/gmock.h>

#include "engine/store/run_store.hpp"
#include "tests/support/shell.hpp"

namespace quadlab::test {
namespace {

using testing::HasSubstr;

class CliStudies : public testing::Test, protected Shell {
protected:
    /// The run of a grid, which the signal ends once two of its cases are stored.
    bench::Run interrupted_run(const std::string& signal) const {
        run(R"sh(set -m
            "$Q" bench quad --quad 2,8,8 --method quad-reference --sweep n=4..6 --sweep r=1,2 --seconds 0.4 --db db & job=$!
            until [ "$("$Q" runs export --format csv --db db | wc -l)" -ge 3 ]; do sleep 0.02; done
            kill -)sh" +
            signal + " $job; wait $job");
        return stored_run();
    }

    bench::Run stored_run() const {
        const store::RunStore stored(folder / "db");
        EXPECT_EQ(stored.list().size(), 1U);
        return stored.load(stored.list().at(0).id);
    }
};

TEST_F(CliStudies, AGridsResultsNameTheirValuesAndTheCsvHasEveryParameter) {
    Record grid = flatten_json(output(R"("$Q" bench quad --quad 2^8,8,8 --method quad-reference --sweep n=4..12:4 \
        --sweep 'streams=1..2*2' --sweep reduce=1 --seconds 0.001 --json -o grid.csv)"));
    EXPECT_EQ(grid["results/5/sweep/n"], "12");
    EXPECT_EQ(grid["results/5/sweep/streams"], "2");
    EXPECT_EQ(grid["results/5/sweep/reduce"], "1");
    EXPECT_EQ(grid["results/5/sweep_value"], "12");
    EXPECT_EQ(grid["plan/max_seconds"], "0.001");
    const std::string csv = read_file(folder / "grid.csv");
    EXPECT_THAT(csv, HasSubstr(",blocks,block_threads,size,m,q,n,r,security_bits\r\n"));
    EXPECT_THAT(csv, testing::ContainsRegex(",24,256,12,12,[0-9.]+\r\n$"));
    expect_failure("bench quad --quad 2,8,8 --sweep n=1 --sweep r=1 --sweep threads=1 --sweep streams=1", 2, "up to 3");
    expect_failure("bench mul --seconds 0", 2, "above 0");
}

TEST_F(CliStudies, AStoppedOrKilledRunIsResumedAndKeepsEverySample) {
    for (const char* const signal : {"INT", "KILL"}) {
        output("rm -f db* other*");
        const bench::Run before = interrupted_run(signal);
        ASSERT_FALSE(before.complete);
        output(R"("$Q" runs export --db db | "$Q" runs import - --db other)");
        output(R"("$Q" runs resume --db db )" + before.id.substr(0, 3));
        const bench::Run after = stored_run();
        EXPECT_TRUE(after.complete);
        ASSERT_EQ(after.results.size(), 6U);
        EXPECT_THAT(after.results.back().sweep_values, testing::ElementsAre(6, 2));
        for (std::size_t i = 0; i < before.results.size(); ++i) {
            const std::vector<double>& kept = before.results[i].samples;
            EXPECT_EQ(std::ranges::mismatch(kept, after.results[i].samples).in1, kept.end());
        }
        output(R"("$Q" runs export --db db | "$Q" runs import - --db other)");
        EXPECT_THAT(output(R"("$Q" runs list --db other)"), HasSubstr("complete"));
        expect_failure("runs resume --db db " + before.id, 1, "it is complete");
    }
}

TEST_F(CliStudies, ARunIsResumedOnlyWhereItBegan) {
    const std::string id = interrupted_run("INT").id;
    output(R"("$Q" runs export --db db | sed 's/"cpu": ".*"/"cpu": "Other CPU"/' | "$Q" runs import - --db other)");
    expect_failure("runs resume --db other " + id, 1, "it was measured with Other CPU");
    expect_failure("runs resume --db db --host elsewhere.invalid " + id, 2, "give --host local");
}

TEST_F(CliStudies, ImportsEveryGoodFileAndTakesTheStartOfAnId) {
    output(R"("$Q" bench mul --method mul-reference --seconds 0.001 --json >run.json
        for id in abc1 abc12 abd; do sed "0,/\"id\": \".*\"/s//\"id\": \"$id\"/" run.json >$id.json; done; echo '{' >bad.json)");
    const Outcome imported = run(R"("$Q" runs import abc1.json bad.json abc12.json abd.json abd.json --db db)");
    EXPECT_EQ(imported.code, 1);
    EXPECT_EQ(imported.out, "Imported 3 runs. 1 was stored already. 1 file was refused.\n");
    EXPECT_THAT(imported.err, HasSubstr("bad.json"));
    expect_failure("runs delete abc --db db", 1, "several runs start with 'abc'");
    expect_failure("runs show % --db db", 1, "there is no run");
    output(R"("$Q" runs delete abc1 --db db)");
    EXPECT_EQ(flatten_json(output(R"("$Q" runs export abc --db db)")).at("runs/0/id"), "abc12");
}

}  // namespace
}  // namespace quadlab::test
