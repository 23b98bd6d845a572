#include <gmock/gmock.h>

#include <regex>
#include <set>

#include "tests/support/shell.hpp"

namespace quadlab::test {
namespace {

using testing::HasSubstr;

class Cli : public testing::Test, protected Shell {};

TEST_F(Cli, EveryCommandHasHelpWithExamples) {
    std::vector<std::string> commands{""};
    for (std::size_t i = 0; i < commands.size(); ++i) {
        const std::string help = output("\"$Q\"" + commands[i] + " --help");
        const std::size_t examples = help.find("\nExamples:\n  ");
        ASSERT_NE(examples, std::string::npos) << commands[i];
        const std::size_t list = std::min(examples, help.find("\nSubcommands:"));
        const std::string lines = help.substr(list, examples - list);
        const std::regex name("\n {2}([a-z][^ ]*)");
        for (std::sregex_iterator each(lines.begin(), lines.end(), name); each != std::sregex_iterator(); ++each)
            commands.push_back(commands[i] + " " + each->str(1));
    }
    // The manual page walks the commands too, and has a section for each.
    EXPECT_EQ(std::to_string(commands.size() - 1) + "\n",
              output(R"("$Q" manual | grep -cE '^(.SS|quadlab-cli [a-z])')"));
    EXPECT_THAT(commands, testing::IsSupersetOf({" completion", " runs attacks", " scheme pmi+ roundtrip"}));
}

TEST_F(Cli, ListsMethodsAndDevicesWithReasons) {
    const Record methods = flatten_json(output(R"(CUDA_VISIBLE_DEVICES= "$Q" methods --json)"));
    const std::set<std::string> peers{"mul-gf-complete", "mul-ntl",  "cipher-chacha20",
                                      "cipher-aes",      "rsa-1024", "rsa-2048"};
    std::size_t gpu_methods = 0;
    for (int i = 0; methods.contains(std::to_string(i) + "/id"); ++i) {
        const std::string at = std::to_string(i) + "/";
        EXPECT_EQ(methods.at(at + "available") == "false", methods.contains(at + "reason"));
        EXPECT_EQ(methods.at(at + "peer") == "true", peers.contains(methods.at(at + "id")));
        if (methods.at(at + "device") != "cuda") continue;
        EXPECT_EQ(methods.at(at + "available"), "false");
        ++gpu_methods;
    }
    EXPECT_GE(gpu_methods, 3U);
    EXPECT_THAT(output(R"(CUDA_VISIBLE_DEVICES= "$Q" devices)"), HasSubstr("unavailable: "));
}

TEST_F(Cli, PassesItsSelfTestWithAndWithoutTheCpusExtensions) {
    EXPECT_THAT(output(R"("$Q" selftest)"), testing::ContainsRegex("ok +quad-bitmatrix "));
    EXPECT_THAT(output(R"(QUADLAB_CPU_DISABLE=avx2,pclmul "$Q" selftest)"),
                testing::ContainsRegex("skipped +quad-clmul"));
}

TEST_F(Cli, MeasuresCeilingsAndWholeFiles) {
    const Record ceilings = flatten_json(output(R"("$Q" bench ceilings --device cpu --threads 1 --json)"));
    EXPECT_EQ(ceilings.at("0/ceilings/0/ceiling"), "copy");
    EXPECT_EQ(ceilings.at("0/ceilings/0/unit"), "bytes");
    EXPECT_THAT(output(R"("$Q" bench file --quad 2^8,20,20 --sizes 2K --method quad-masked --db runs.db)"),
                testing::ContainsRegex("Automatic choice .*2 KiB .*bit/s .* quad-shuffle"));
    expect_failure("bench file --sizes 1G", 2, "from 1 to 256M");
    EXPECT_THAT(output(R"(QUADLAB_CPU_DISABLE=AVX2,bogus "$Q" devices)"),
                testing::AllOf(testing::Not(HasSubstr("AVX2")), HasSubstr("'bogus' is unknown")));
}

TEST_F(Cli, MultipliesAndPadsToTheFieldsWidth) {
    EXPECT_EQ(output(R"(printf '12345678 9ABCDEF0\n2 3\n' | "$Q" mul)"), "808e945d\n00000006\n");
    EXPECT_EQ(output(R"(echo 57 83 | "$Q" mul --field 256)"), "c1\n");
    expect_failure("mul <<<'1 zz'", 1, "line 1");
}

TEST_F(Cli, WritesKeystream) {
    const std::string call = R"("$Q" keystream --quad 2,13,7 --key 960b )";
    EXPECT_EQ(hex(bytes_of(output(call + "--bytes 4"))), "557ed680");
    EXPECT_THAT(output(call + "--iv 0123456789abcdef00fe --streams 2 --bytes 4 --hex"),
                testing::MatchesRegex("[0-9a-f]{8}\nf7a46165\n"));
    expect_failure("keystream --quad 2,8,8 --key f0 --bytes 99 >/dev/full", 1, "No space left");
}

TEST_F(Cli, RunsKeystreamOnAnExportedSystem) {
    EXPECT_EQ(output(R"("$Q" mq export --quad 2,13,7 | "$Q" keystream --system - --key 960b --bytes 4 --hex)"),
              "557ed680\n");
    output(R"(for f in a b; do "$Q" mq export --quad 2,13,7 --random -o $f; done)");
    EXPECT_NE(read_file(folder / "a"), read_file(folder / "b"));
    expect_failure("keystream --system a --key 960b --bytes 4 --iv 00000000000000000000", 2, "takes no IV");
    expect_failure("keystream --key 960b --bytes 4", 2, "either --quad or --system");
}

TEST_F(Cli, AWrongCallExitsWith2) {
    expect_failure("", 2, "Usage");
    expect_failure("frobnicate x", 2, "unknown command 'frobnicate'");
    expect_failure("bench mul --fast", 2, "unknown argument '--fast'");
    expect_failure("bench mul --threads 1 --threads 2", 2, "more than once");
    expect_failure("bench mul --threads 1 --sweep threads=2", 2, "not both");
    expect_failure("bench quad", 2, "--quad");
    expect_failure("bench mul --threads 0", 2, "from 1 to 1024");
    expect_failure("bench mul --method nope", 2, "mul-clmul");
    expect_failure("security --quad 2^32,64", 2, "Q,N,R");
    expect_failure("keystream --quad 2,8,8 --key f0 --bytes -1", 2, "--bytes");
    expect_failure("keystream --quad 2,8,8 --key f0 --bytes 1 --streams 2", 2, "needs --iv");
    expect_failure("keystream --quad 2,100000,8 --key f0 --bytes 1", 2, "1 to 512");
}

TEST_F(Cli, StoresABenchmarkAndListsIt) {
    const Record run =
        flatten_json(output(R"("$Q" bench quad --quad 2,16,16 --method quad-masked --threads 1 --json)"));
    EXPECT_EQ(run.at("schema"), "1");
    EXPECT_EQ(run.at("results/0/status"), "measured");
    EXPECT_EQ(run.at("results/0/streams"), "1");
    EXPECT_GT(std::stod(run.at("results/0/bits_per_second")), 0);
    const Record listed = flatten_json(output(R"("$Q" runs list --json)"));
    EXPECT_EQ(listed.at("0/id"), run.at("id"));
    EXPECT_EQ(listed.at("0/results"), "1");
}

TEST_F(Cli, MovesRunsToAnotherDatabase) {
    output(R"sh(for i in 1 2 3; do "$Q" bench mul --method mul-reference --json --db here >bench$i.json; done
        "$Q" runs export --db here -o all.json; "$Q" runs import bench2.json --db there)sh");
    const auto id = [&](const char* name) { return flatten_json(read_file(folder / name)).at("id"); };
    EXPECT_EQ(output(R"("$Q" runs import all.json --db there)"), "Imported 2 runs. 1 was stored already.\n");
    const std::string two = R"("$Q" runs export )" + id("bench3.json") + " " + id("bench1.json");
    EXPECT_EQ(output(two + " --db there"), output(two + " --db here"));
    EXPECT_EQ(output(two + " --format csv --db there | wc -l"), "3\n");
    expect_failure("runs export nope --db here", 1, "no run 'nope'");
    expect_failure("runs export --db here --force -o here", 2, "the run database itself");
    expect_failure("runs import here --db third", 1, "cannot import 'here'");
    EXPECT_FALSE(std::filesystem::exists(folder / "third"));
}

TEST_F(Cli, ASurveyThatRunsOutOfTimeStillWritesItsFile) {
    expect_failure("survey --device cpu --seconds 1 -o cpu.json", 1, "did not finish in 1 s");
    EXPECT_EQ(flatten_json(read_file(folder / "cpu.json")).at("complete"), "false");
    output(R"("$Q" runs import cpu.json)");
    expect_failure("survey --device cpu -o missing/cpu.json", 1, "No such file");
    expect_failure("survey --device cuda:99 -o gpu.json", 1, "not available");
}

TEST_F(Cli, ReducesTermsWithAnyMethod) {
    const std::vector<Record> vectors = read_vectors("keystream.json");
    const auto known = std::ranges::find_if(
        vectors, [](const Record& each) { return each.at("reduce") == "5" && !each.contains("iv"); });
    ASSERT_NE(known, vectors.end());
    for (const char* method : {"", " --method quad-normal-zech16"}) {
        EXPECT_EQ(output(R"("$Q" keystream --reduce 5 --bytes 16 --hex --quad )" + known->at("quad") + " --key " +
                         known->at("key") + method),
                  known->at("first_16_bytes") + "\n");
    }
    const Record run =
        flatten_json(output(R"("$Q" bench quad --quad 2^32,8,8 --reduce 3 --method quad-masked --json)"));
    EXPECT_EQ(run.at("results/0/reduce"), "3");
    EXPECT_THAT(run.at("results/0/path"), HasSubstr("no terms skipped"));
    EXPECT_THAT(output(R"("$Q" security --quad 2^32,66,64 --reduce 2)"),
                HasSubstr("open question: with n − c to n variables, 139.1 to"));
    expect_failure("keystream --quad 2,8,8 --key f0 --bytes 1 --reduce 8", 2, "from 0 to 7");
    expect_failure("bench quad --quad 2,8,8 --reduce 4 --sweep n=8,4", 2, "from 0 to 3");
}

TEST_F(Cli, SaysWhyAMethodDoesNotSuit) {
    expect_failure("bench quad --quad 2^32,8,8 --method mul-normal", 2, "use quad-normal");
    expect_failure("keystream --quad 2,8,8 --key f0 --bytes 1 --method cipher-aes", 2, "not QUAD");
    expect_failure("keystream --quad 2,8,8 --key f0 --bytes 1 --word-bits 16", 2, "32 or 64");
    expect_failure("bench quad --quad 2^8,256,256 --method quad-berbain-naive2", 1, "over the limit of 128 MiB");
}

TEST_F(Cli, ExplainsAMethod) {
    EXPECT_THAT(output(R"("$Q" methods mul-polynomial)"), HasSubstr("1,096 XORs"));
    expect_failure("methods nope", 2, "no method 'nope'");
}

TEST_F(Cli, MeasuresAnotherCipherAsAPeer) {
    const Outcome outcome = run(R"("$Q" bench quad --quad 2,8,8 --method cipher-chacha20 --json)");
    const Record result = flatten_json(outcome.out);
    EXPECT_EQ(result.at("results/0/peer"), "true");
    EXPECT_FALSE(result.contains("results/0/quad"));
    // The dynamic linker, and not the program, says whether this build has OpenSSL.
    const bool has_openssl = run(R"(ldd "$Q" | grep libcrypto)").code == 0;
    EXPECT_EQ(result.at("results/0/status"), has_openssl ? "measured" : "skipped");
    EXPECT_EQ(outcome.code, has_openssl ? 0 : 1);
}

TEST_F(Cli, ReproducesATableBesideItsFigures) {
    const Record json = flatten_json(output(R"("$Q" reproduce tanaka-quad --quick --device cpu --json)"));
    EXPECT_EQ(json.at("tables/0/rows/0/published/0/printed"), "399.408 Kbps");
    EXPECT_EQ(json.at("tables/0/rows/0/measured_bits_per_second"), json.at("tables/0/run/results/0/bits_per_second"));
    EXPECT_FALSE(json.contains("tables/0/rows/3/measured_bits_per_second"));
    EXPECT_THAT(output(R"("$Q" runs list)"), HasSubstr(json.at("tables/0/run/id")));
    EXPECT_THAT(output(R"("$Q" reproduce hamlet --quick)"),
                testing::ContainsRegex("QUAD4.dsp +2,128,128 +3.30 Mbit/s +- +3.302 Mb/s +Core 2 Duo"));
    expect_failure("reproduce table-9", 2, "tanaka-mul");
    expect_failure("reproduce tanaka-grid --device cpu", 2, "no method that runs on cpu");
}

TEST_F(Cli, AMethodAskedForByNameMustRun) {
    expect_failure("bench quad --quad 2,8,8 --method quad-clmul", 1, "does not work over GF(2)");
    expect_failure("bench mul --device cuda:99", 1, "cuda:99 is not available");
}

TEST_F(Cli, AnInterruptKeepsTheFinishedCases) {
    const Outcome outcome = run(R"("$Q" bench mul --method mul-reference --sweep threads=1,1,1,1,1,1,1,1,1,1,1,1 &
        until "$Q" runs list --json | grep -q '"results": [1-9]'; do sleep 0.05; done
        kill -TERM $!; wait $!)");
    EXPECT_EQ(outcome.code, 130);
    EXPECT_EQ(flatten_json(output(R"("$Q" runs list --json)")).at("0/complete"), "false");
}

TEST_F(Cli, EstimatesSecurity) {
    const Record json = flatten_json(output(R"("$Q" security --quad 2^32,64,64 --json)"));
    EXPECT_EQ(json.at("xl/degree"), "20");
    EXPECT_NEAR(std::stod(json.at("estimate/bits")), 139.09, 0.01);
    EXPECT_NEAR(std::stod(json.at("paper/bits")), 134.03, 0.01);
    EXPECT_NEAR(std::stod(json.at("underlying_mq/bits")), 91.42, 0.01);
}

}  // namespace
}  // namespace quadlab::test
