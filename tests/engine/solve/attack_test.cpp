#include "engine/solve/attack.hpp"

#include <gmock/gmock.h>

#include "engine/quad/cipher.hpp"
#include "tests/support/support.hpp"

namespace quadlab::solve {
namespace {

using test::message_of;
using testing::HasSubstr;

SecretBytes reference_keystream(const Parameters& parameters, const std::string& key, std::size_t bytes) {
    const SecretBytes packed = parse_key(parameters, key);
    SecretBytes keystream(bytes);
    Cipher cipher(parameters);
    cipher.open({packed}, place(*find_method("quad-reference"), {}, 1)).read(keystream);
    return keystream;
}

TEST(Attack, RecoversTheKeyFromKeystreamAloneAndPredictsWhatFollows) {
    const std::vector<std::pair<Parameters, std::string>> toys{
        {{gf2, 24, 24}, "c0ffee"},
        {{gf2, 13, 7}, "960b"},
        {{gf2_4, 8, 8}, "0123abcd"},
        {{gf2_8, 6, 6}, "00ff10203040"},
        {{gf2_8, 6, 6, 2}, "a1b2c3d4e5f6"},
        {{gf2_16, 3, 2}, "000000000000"},
        {{gf2_32, 6, 6}, "000102030405060708090a0b0c0d0e0f1011121314151617"}};
    for (const auto& [parameters, key] : toys) {
        SCOPED_TRACE(describe(parameters));
        const std::size_t seen = needed_keystream_bytes(parameters) + 3;
        const SecretBytes all = reference_keystream(parameters, key, seen + predicted_bytes);
        const Break result = attack(parameters, {.keystream = SecretBytes(all.begin(), all.end() - predicted_bytes)});
        EXPECT_EQ(test::hex(result.key), key);
        EXPECT_EQ(test::hex(result.prediction), test::hex(Bytes(all).subspan(seen)));
        EXPECT_LE(result.effort.degree, result.strategy.degree());
        EXPECT_GT(result.effort.multiplications, 0U);
    }
}

TEST(Attack, EachAlgorithmFindsTheKey) {
    const SecretBytes keystream = reference_keystream({gf2, 16, 16}, "c0ff", 12);
    for (const Algorithm algorithm : all_algorithms) {
        const Break result = attack({gf2, 16, 16}, {.keystream = keystream, .algorithm = algorithm});
        EXPECT_EQ(test::hex(result.key), "c0ff") << to_string(algorithm);
        EXPECT_EQ(result.strategy.algorithm, algorithm);
    }
    EXPECT_EQ(plan_attack({gf2, 40, 40}).algorithm, Algorithm::gray);
    EXPECT_EQ(plan_attack({gf2_8, 9, 9}).algorithm, Algorithm::wiedemann);
}

// Six unknowns have C(12, 6) monomials up to degree 6.
TEST(Attack, MeetsThePredictedDegreeOnARandomKey) {
    const Break result = attack({gf2_8, 6, 6}, {.guessed = 0});
    EXPECT_EQ(result.confirmed, true);
    EXPECT_EQ(result.effort.degree, 6U);
    EXPECT_EQ(result.effort.columns, 924U);
    EXPECT_EQ(result.strategy.columns, 924);
}

TEST(Attack, SaysWhyItCannot) {
    EXPECT_THAT(message_of<UsageError>([] { attack({gf2_32, 64, 64}, {}); }), HasSubstr("2^139.1 multiplications"));
    EXPECT_THAT(message_of<UsageError>([] { attack({gf2_32, 6, 6}, {.guessed = 2}); }), HasSubstr("with 2 guessed"));
    EXPECT_THAT(message_of<UsageError>([] { attack({gf2, 8, 8}, {.guessed = 8}); }), HasSubstr("at most 7"));
    EXPECT_THAT(message_of<UsageError>([] { attack({gf2_8, 6, 6}, {SecretBytes(11)}); }),
                HasSubstr("at least 12 bytes"));
    SecretBytes spoiled = reference_keystream({gf2_8, 4, 4}, "01020304", 20);
    spoiled.back() ^= 1;
    EXPECT_THAT(message_of<Error>([&] { attack({gf2_8, 4, 4}, {spoiled}); }), HasSubstr("no state of QUAD(2^8,4,4)"));
}

TEST(Attack, CanBeStopped) {
    const std::stop_source stop;
    // No state gives this, so without the stop every guess would be tried.
    const AttackOptions options{.keystream = SecretBytes(40),
                                .progress = [&](const Progress&) { stop.request_stop(); }};
    EXPECT_THROW(attack({gf2, 44, 44}, options, stop.get_token()), Cancelled);
}

}  // namespace
}  // namespace quadlab::solve
