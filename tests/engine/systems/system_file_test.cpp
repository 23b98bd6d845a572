#include "engine/systems/system_file.hpp"

#include <gmock/gmock.h>

#include "engine/methods/conformance.hpp"
#include "engine/quad/cipher.hpp"
#include "tests/support/support.hpp"

namespace quadlab::systems {
namespace {

using testing::HasSubstr;

const std::string example =
    "Galois Field : GF(2)[x] / x^8 + x^4 + x^3 + x^2 + 1\nNumber of variables (n) : 1\nNumber of polynomials (m) : 2\n"
    "Seed : 0\nOrder : graded reverse lex order\n\n*********************\n00 01 0a ;\n02 00 01 ;\n";

System load(const std::filesystem::path& path) {
    platform::InputFile file(path);
    return read_binary_system(file);
}

std::string keystream_of(System system, const std::string& key, std::size_t bytes, const char* method) {
    Cipher cipher(std::move(system));
    const SecretBytes packed = parse_key(cipher.parameters(), key);
    std::string digits;
    generate(std::move(cipher), {packed}, bytes, {.method = method},
             [&](Bytes piece, bool) { digits += test::hex(piece); });
    return digits;
}

class SystemFile : public testing::Test {
protected:
    System parse(const std::string& text) const { return load(folder.write("system", text)); }

    std::string error_with(const std::string& before, const std::string& after) const {
        std::string text = example;
        text.replace(text.find(before), before.size(), after);
        return test::message_of<Error>([&] { parse(text); });
    }

    test::ScratchFolder folder;
};

// The output is 2 x^2 + 1 modulo 0x11D. For x = 0x10, x^2 is 0x1D, so it is 0x3B; modulo 0x11B it would be 0x37.
TEST_F(SystemFile, UsesTheFilesOwnModulus) { EXPECT_EQ(keystream_of(parse(example), "10", 1, ""), "3b"); }

TEST_F(SystemFile, TakesOtherToolsSpellings) {
    const System other = parse(
        "\xEF\xBB\xBFGALOIS FIELD: gf(2)[X]/X^8+X^4+X^3+X^2+1\r\nNumber of variables (n):\t1 \r\n"
        "Number of equations (m) : 2\r\n***\r\n\r\n  0\t1  A;  \r\n2 0 1;");
    EXPECT_EQ(other.shape.field, (Field{8, 0x11D}));
    EXPECT_EQ(other.coefficients, parse(example).coefficients);
}

TEST_F(SystemFile, NamesTheLineOfAMistake) {
    EXPECT_THAT(error_with("+ x^2 + 1", "+ x^2"), HasSubstr("line 1, column 16: the modulus is not irreducible"));
    EXPECT_THAT(error_with("GF(2)[x] / x^8 + x^4 + x^3 + x^2 + 1", "GF(256)"),
                HasSubstr("line 1, column 16: GF(256) has more than one usual modulus"));
    EXPECT_THAT(error_with("GF(2)[x] / x^8 + x^4 + x^3 + x^2 + 1", "GF(31)"),
                HasSubstr("line 8, column 7: '0a' is not an element of GF(31)"));
    EXPECT_THAT(error_with("(n) : 1", "(n) : 4000000000"),
                HasSubstr("line 2, column 27: the number of variables must be from 1 to 1024"));
    EXPECT_THAT(error_with("Number of variables (n) : 1\n", ""), HasSubstr("lacks 'Number of variables"));
    EXPECT_THAT(error_with("graded reverse ", ""), HasSubstr("line 5"));
    EXPECT_THAT(error_with("01 0a", "0a"),
                HasSubstr("line 8, column 4: the row has 2 coefficients, but n = 1 needs 3"));
    EXPECT_THAT(error_with("0a", "10a"), HasSubstr("line 8, column 7: '10a' is not an element"));
    EXPECT_THAT(error_with("01 ;\n", "0"), HasSubstr("line 9, column 7: the row does not end in ';'"));
    EXPECT_THAT(error_with("(m) : 2", "(m) : 3"), HasSubstr("ends after 2 of its 3 rows"));
    EXPECT_THAT(error_with("(m) : 2", "(m) : 1"), HasSubstr("line 9, column 1: there are more rows"));
    EXPECT_THAT(error_with(example, ""), HasSubstr("the file is empty"));
}

TEST_F(SystemFile, ADamagedFileIsReadOrRefusedAndNothingElse) {
    SeededRandom random(9);
    std::size_t refused = 0;
    for (int round = 0; round < 1000; ++round) {
        std::string text = example;
        for (int i = 0; i < 3; ++i)
            text.replace(random() % text.size(), random() % 3, 1, example[random() % example.size()]);
        refused += test::message_of<Error>([&] { parse(text); }).starts_with("'") ? 1 : 0;
    }
    EXPECT_GT(refused, 500U);
}

TEST_F(SystemFile, AnExportedSystemGivesTheKnownKeystream) {
    for (const test::Record& vector : test::read_vectors("keystream.json")) {
        const Parameters parameters = parse_parameters(vector.at("quad"));
        if (vector.contains("iv") || vector.at("reduce") != "0" || parameters.n > 48) continue;
        platform::OutputFile file(folder / "exported", {.replace = true});
        write_system(as_mq_system(public_system(parameters, SystemName::s)), file);
        file.commit();
        EXPECT_EQ(keystream_of(load(folder / "exported"), vector.at("key"), 16, ""), vector.at("first_16_bytes"));
    }
}

TEST_F(SystemFile, IsWrittenAsItWasRead) {
    platform::OutputFile file(folder / "copy", {});
    write_system(as_mq_system(parse(example)), file);
    file.commit();
    EXPECT_EQ(test::read_file(folder / "copy"), example);
}

TEST(OutsideSystems, GiveTheirAuthorsKeystream) {
    const std::filesystem::path folder = test::vector_path("../../../shared/outside/keystream");
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << "other people's systems are not in " << folder;
    for (const test::Record& known : test::read_vectors((folder / "cases.json").string())) {
        const std::string& expected = known.at("keystream");
        for (const char* method : {"quad-masked", "quad-reference"}) {
            EXPECT_EQ(keystream_of(load(folder / known.at("system")), known.at("key"), expected.size() / 2, method),
                      expected);
        }
    }
}

}  // namespace
}  // namespace quadlab::systems
