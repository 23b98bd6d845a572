#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace quadlab::test {
namespace {

using testing::HasSubstr;

class CliSchemes : public testing::Test, public Shell {};

TEST_F(CliSchemes, APrivateKeyIsReadableByItsOwnerAlone) {
    EXPECT_EQ(output(R"(for s in abc pmi+; do "$Q" scheme $s keygen -o $s && stat -c %a $s; done)"), "600\n600\n");
}

TEST_F(CliSchemes, EncryptAndDecrypt) {
    for (const std::string name : {"abc", "pmi+"}) {
        // One decryption in 255 fails, so it has three goes.
        const Outcome outcome = run("rm -f k*; s=" + name + R"(; "$Q" scheme $s keygen -o k && for i in 1 2 3; do
            printf 'a\0b' | "$Q" scheme $s encrypt - --public-key k.pub -o c --force && "$Q" scheme $s decrypt c --key-file k && break; done)");
        EXPECT_EQ(outcome.out, std::string("a\0b", 3));
        EXPECT_THAT(outcome.err, HasSubstr("for study only"));
        output(R"("$Q" scheme )" + name + " keygen -o k2");
        expect_failure("scheme " + name + " decrypt c --key-file k2 -o plain", 1, "decryption failed");
        EXPECT_FALSE(exists(folder / "plain"));
    }
    folder.write("long", "12345678");
    expect_failure("scheme pmi+ encrypt long --key-file k", 2, "at most 7 B");
    expect_failure("scheme abc decrypt c --key-file k", 1, "it is for PMI+");
    expect_failure("scheme abc encrypt long --public-key k.pub", 1, "not a public key for ABC");
    expect_failure("scheme pmi+ keygen -o k", 1, "exists");
    expect_failure("scheme pmi+ export --key-file k -o ./k --force", 2, "would replace 'k'");
    expect_failure("scheme pmi+ decrypt c --key-file k -o c --force", 2, "would replace 'c'");
    expect_failure("scheme pmi+ decrypt c --key-file k.pub", 1, "ends in .pub");
    expect_failure("scheme pmi+ encrypt c --public-key k", 1, "ends in .pub");
    expect_failure("encrypt long --key-file k", 1, "not a key file");
}

// SHA-256 of "abc" begins ba7816bf 8f01cfea (FIPS 180-2).
TEST_F(CliSchemes, SignVerifyAndEvaluateTheExportedKey) {
    folder.write("m", "abc");
    folder.write("other", "abd");
    for (const auto& [name, start] :
         {std::pair<std::string, std::string>{"rainbow", "[ba, 78, 16, bf, 8f"}, {"sflash", "[3a, 78, 16, 3f, 0f"}}) {
        output("rm -f k k.pub sig; s=" + name +
               R"(; "$Q" scheme $s keygen -o k && "$Q" scheme $s sign m --key-file k -o sig &&
            "$Q" scheme $s verify m --signature sig --public-key k.pub && "$Q" scheme $s export --key-file k | cmp - k.pub)");
        EXPECT_THAT(output(R"sh("$Q" mq eval k.pub --point "$(cat sig)")sh"), testing::StartsWith(start));
        expect_failure("scheme " + name + " verify other --signature sig --key-file k", 1, "is not a signature of");
        expect_failure("scheme " + name + " verify m --signature m --key-file k", 1, "is not a signature");
    }
}

TEST_F(CliSchemes, AStoredKeyAndCiphertextStillOpen) {
    for (const std::string name : {"abc", "pmi+"}) {
        const std::string stem = vector_path("schemes/" + name).string();
        const std::string script = fmt::format(R"("$Q" scheme {0} decrypt '{1}.enc' --key-file '{1}.key')", name, stem);
        EXPECT_EQ(output(script), "dawn");
    }
}

TEST_F(CliSchemes, RoundtripAndBenchReportJson) {
    const Record tally = flatten_json(output(R"("$Q" scheme abc roundtrip --size 3 --count 2000 --seed 1 --json)"));
    EXPECT_EQ(std::stoi(tally.at("ok")) + std::stoi(tally.at("failed")), 2000);
    EXPECT_EQ(tally.at("wrong"), "0");
    const Record bench =
        flatten_json(output(R"("$Q" bench scheme --scheme rainbow --method scheme-bitmatrix --db db --json)"));
    EXPECT_EQ(bench.at("results/0/workload"), "scheme");
    EXPECT_THAT(bench.at("results/0/warning"), HasSubstr("Beullens"));
    EXPECT_NEAR(
        std::stod(bench.at("results/0/bits_per_second")) / std::stod(bench.at("results/0/operations_per_second")), 264,
        1e-6);
    expect_failure("bench scheme --scheme hfe", 2, "there is no scheme 'hfe'");
}

TEST_F(CliSchemes, RomsHaveTheirDesignsShape) {
    EXPECT_EQ(output(R"("$Q" fpga --design 1 -o r && wc -lL <r/alpha.hex | xargs && wc -lL <r/gamma.hex | xargs)"),
              "128 4096\n2 32\n");
    expect_failure("fpga --design 2 -o r", 1, "--force");
    expect_failure("fpga --design 2 -o s --quad 2,7,7", 2, "an even n");
}

}  // namespace
}  // namespace quadlab::test
