#include "engine/quad/cipher.hpp"

#include <gmock/gmock.h>

#include "engine/methods/conformance.hpp"
#include "kernels/reference/reference.hpp"
#include "tests/support/support.hpp"

namespace quadlab::test {
namespace {

using testing::HasSubstr;

std::vector<std::string> lines(const Parameters& parameters, const Streams& streams, std::uint64_t bytes,
                               const Execution& execution = {}) {
    std::vector<std::string> result(1);
    generate(Cipher(parameters), streams, bytes, execution, [&](Bytes piece, bool ends_stream) {
        result.back() += hex(piece);
        if (ends_stream) result.emplace_back();
    });
    result.pop_back();
    return result;
}

TEST(Cipher, GivesTheKnownKeystreamsByDefault) {
    for (const Record& vector : read_vectors("keystream.json")) {
        if (vector.at("reduce") != "0") continue;
        const Parameters parameters = parse_parameters(vector.at("quad"));
        const SecretBytes key = parse_key(parameters, vector.at("key"));
        const auto iv = vector.contains("iv") ? std::optional(parse_iv(vector.at("iv"))) : std::nullopt;
        EXPECT_EQ(lines(parameters, {key, iv}, 16).at(0), vector.at("first_16_bytes")) << vector.at("quad");
    }
}

TEST(Cipher, HowReadsAreCutChangesNothing) {
    SeededRandom random(3);
    for (const char* quad : {"2,13,7", "2,9,33", "2^4,3,5", "2^16,2,3", "2^32,3,2"}) {
        const Parameters parameters = parse_parameters(quad);
        const SecretBytes key(parameters.key_bytes(), 1);
        const std::vector<std::string> whole = lines(parameters, {key, 5, 2}, 400);
        Cipher cipher(parameters);
        Keystream keystream = cipher.open({key, 5, 2}, place(quad_reference, {}, 1));
        std::vector<std::string> pieces(2);
        for (std::size_t left = 400; left != 0;) {
            const std::size_t each = std::min<std::size_t>(left, random() % 20);
            SecretBytes bytes(2 * each);
            keystream.read(bytes);
            pieces[0] += hex(Bytes(bytes).first(each));
            pieces[1] += hex(Bytes(bytes).last(each));
            left -= each;
        }
        EXPECT_EQ(pieces, whole) << quad;
    }
}

TEST(Cipher, StreamsContinueAcrossBatchesUpToTheLastIv) {
    const Parameters parameters{gf2_16, 2, 2};
    const SecretBytes key{1, 2, 3, 4};
    const Iv last = parse_iv("ffffffffffffffffffff");
    const std::vector<std::string> many = lines(parameters, {key, last - 8199, 8200}, 5);
    ASSERT_EQ(many.size(), 8200U);
    for (const std::size_t i : {0, 8191, 8192, 8199})
        EXPECT_EQ(many[i], lines(parameters, {key, last - 8199 + i}, 5).at(0));
    EXPECT_THAT(message_of<UsageError>([&] { lines(parameters, {key, last, 2}, 1); }), HasSubstr("2^80"));
}

TEST(Cipher, RunsAtItsLimits) {
    for (const Field field : {gf2, gf2_32}) {
        const Parameters parameters{field, run_limits(field).max_n, run_limits(field).max_r};
        const SecretBytes key(parameters.key_bytes(), 0x5A);
        const auto expected = lines(parameters, {key}, 64, {.method = "quad-reference"});
        EXPECT_EQ(lines(parameters, {key}, 64), expected);
        EXPECT_EQ(lines(parameters, {key}, 64, {.method = "quad-bitmatrix"}), expected);
    }
}

TEST(Cipher, StopsWhenAsked) {
    const std::stop_source source;
    const SecretBytes key(8, 1);
    const auto stop_at_first_piece = [&](Bytes, bool) { source.request_stop(); };
    EXPECT_THROW(generate(Cipher(Parameters{gf2_32, 2, 2}), {key}, ~0ULL, {}, stop_at_first_piece, source.get_token()),
                 Cancelled);
}

TEST(Cipher, NamesWhatIsWrongWithAKeyOrIv) {
    const Parameters parameters{gf2, 13, 7};
    EXPECT_THAT(message_of<UsageError>([&] { parse_key(parameters, "96"); }), HasSubstr("exactly 4 hex digits"));
    EXPECT_THAT(message_of<UsageError>([&] { parse_key(parameters, "96xb"); }), HasSubstr("not a hex digit"));
    EXPECT_THAT(message_of<UsageError>([&] { lines(parameters, {SecretBytes{0, 0x20}}, 1); }), HasSubstr("top 3"));
    EXPECT_THAT(message_of<UsageError>([] { parse_iv("00"); }), HasSubstr("20 hex digits"));
}

TEST(Parameters, TakeEverySpellingAndStateTheirLimits) {
    EXPECT_EQ(parse_parameters("16,40,40"), (Parameters{gf2_4, 40, 40}));
    EXPECT_EQ(to_string(parse_parameters("256, 20, 21")), "2^8,20,21");
    for (const char* bad : {"", "2,8", "2,8,8,8", "2,-8,8", "3,8,8", "2^7,8,8", "2,8,8x", "2,99999999999999999999,1"}) {
        EXPECT_THROW(parse_parameters(bad), UsageError) << bad;
    }
    EXPECT_THAT(message_of<UsageError>([] { parse_parameters("232,8,8"); }), HasSubstr("For 2^32, put the value in"));
    EXPECT_THAT(message_of<UsageError>([] { require_runnable({gf2_32, 129, 1}); }), HasSubstr("from 1 to 128"));
    EXPECT_THAT(message_of<UsageError>([] { require_runnable({gf2, 8, 0}); }), HasSubstr("r is 0"));
}

}  // namespace
}  // namespace quadlab::test
