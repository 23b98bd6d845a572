#include <gmock/gmock.h>

#include "engine/lessons/misuse.hpp"
#include "engine/lessons/products.hpp"
#include "engine/lessons/slicing.hpp"
#include "engine/lessons/trace.hpp"
#include "kernels/reference/reference.hpp"
#include "tests/support/support.hpp"

namespace quadlab::lessons {
namespace {

using testing::Each;
using testing::ElementsAre;

std::array<Element, 5> every_answer(Field field, Element a, Element b) {
    const WorkedProduct work = work_product(field, a, b);
    return {work.shifts.product, work.logarithms.product, work.tower.product, work.normal.product, work.forms.product};
}

TEST(Lessons, EveryFamilyFindsTheProduct) {
    // The example of FIPS 197, section 4.2.
    EXPECT_THAT(every_answer(gf2_8, 0x57, 0x83), Each(0xC1));
    EXPECT_EQ(work_product(gf2_8, 0x57, 0x83).shifts.unreduced, 0b10'1011'0111'1001U);
    for (Element i = 0; i < 256; ++i)
        EXPECT_THAT(every_answer(gf2_4, i / 16, i % 16), Each(reference::multiply(gf2_4, i / 16, i % 16))) << i;
    for (Element i = 0; i < 256; i += 15)
        EXPECT_THAT(every_answer(gf2_8, i, 255 - i / 2), Each(reference::multiply(gf2_8, i, 255 - i / 2))) << i;
}

TEST(Lessons, SlicingGivesTheKnownProducts) {
    for (const test::Record& known : test::read_vectors("mul.json")) {
        BitSquare a{};
        BitSquare b{};
        a[9] = static_cast<Word>(std::stoul(known.at("a"), nullptr, 16));
        b[9] = static_cast<Word>(std::stoul(known.at("b"), nullptr, 16));
        const SlicedProducts work = slice_products(parse_field(known.at("field"), all_fields), a, b);
        EXPECT_EQ(work.products[9], std::stoul(known.at("product"), nullptr, 16));
        EXPECT_EQ(work.a_planes[0], (a[9] & 1) << 9);
    }
}

TEST(Lessons, TheTraceGivesTheKnownKeystream) {
    constexpr Parameters parameters{gf2, 8, 8};
    const Elements start =
        trace_iv(parameters, elements_of(gf2, SecretBytes{0xF0}, 8), parse_iv("0123456789abcdef00ff")).back();
    std::vector<std::uint8_t> bytes;
    for (const Evaluation& step : trace_steps(public_system(parameters, SystemName::s), start, 4)) {
        bytes.push_back(0);
        for (std::size_t i = 0; i < 8; ++i) bytes.back() |= static_cast<std::uint8_t>(step.values[8 + i] << i);
    }
    EXPECT_EQ(test::hex(bytes), "a23ef473");  // From tests/vectors/keystream.json.
}

TEST(Lessons, TheReducedTreeSumsWhatTheReducedCipherDoes) {
    EXPECT_THAT(summation_tree({1, 2, 4, 8, 3}),
                ElementsAre(Elements{1, 2, 4, 8, 3}, Elements{3, 12, 3}, Elements{15, 3}, Elements{12}));
    const Elements key{1, 2, 3, 4, 5, 6, 7};
    const Evaluation full = trace_steps(public_system({gf2_4, 7, 7}, SystemName::s), key, 1).front();
    const Evaluation reduced = trace_steps(public_system({gf2_4, 7, 7, 3}, SystemName::s), key, 1).front();
    for (std::size_t polynomial = 0; polynomial < 14; ++polynomial) {
        const auto tree = summation_tree(kept_summands(full, {7, 3}, polynomial));
        EXPECT_EQ(tree.front().size(), 15U);
        EXPECT_THAT(tree.back(), ElementsAre(reduced.values[polynomial]));
    }
}

TEST(Lessons, TheAvalancheIsTheDifferenceOfTwoKeystreams) {
    constexpr Parameters parameters{gf2, 8, 8};
    const auto second_byte = [&](std::uint8_t key) {
        std::uint8_t byte = 0;
        generate(Cipher(parameters), {Bytes(&key, 1)}, 2, {}, [&](Bytes piece, bool) { byte = piece.back(); });
        return byte;
    };
    const Avalanche work = trace_avalanche(parameters, elements_of(gf2, SecretBytes{0xF0}, 8), 2, 2);
    for (std::size_t bit = 0; bit < 8; ++bit)
        EXPECT_EQ(work.by_step[1][8 + bit], (((second_byte(0xF0) ^ second_byte(0xF4)) >> bit) & 1) != 0);
    EXPECT_EQ(work.by_bit[2], work.by_step[0]);
}

TEST(Lessons, AReusedIvLeaksAndAFreshOneDoesNot) {
    const Reuse work =
        reuse_iv({gf2, 8, 8}, {SecretBytes{0xF0}, parse_iv("0123456789abcdef00ff")}, {0, 1, 2}, {7, 7, 7}, {});
    EXPECT_EQ(test::hex(work.first_sealed), "a23ff6");
    EXPECT_THAT(work.leak, ElementsAre(7, 6, 5));
    EXPECT_THAT(work.recovered, Each(7));
    EXPECT_NE(work.no_leak, work.leak);
}

TEST(Lessons, TheToyGivesUpItsKey) {
    const ToyBreak work = break_toy({gf2_8, 3, 3}, {0x12, 0x34, 0x56}, {});
    EXPECT_EQ(test::hex(work.attack.key), "123456");
    EXPECT_EQ(work.attack.prediction, work.sequel);
}

}  // namespace
}  // namespace quadlab::lessons
