#include "engine/lessons/exercises.hpp"

#include <gmock/gmock.h>

#include <regex>

#include "engine/lessons/equations.hpp"
#include "engine/lessons/warps.hpp"

namespace quadlab::test {
namespace {

using lessons::Exercise;
using lessons::Mark;
using lessons::mark_answer;
using lessons::Topic;

TEST(Exercises, AnAnswerIsReadAsStudentsTypeIt) {
    const Exercise byte{.answer = 0x0b, .notation = Exercise::hex};
    for (const char* typed : {"0b", "B", "0x0B", "0X b", " 0000 1011 ", "0b1011", "1011", "0b."})
        EXPECT_EQ(mark_answer(byte, typed), Mark::right) << typed;
    EXPECT_EQ(mark_answer(byte, "11"), Mark::wrong);
    EXPECT_EQ(mark_answer({.answer = 0x10, .notation = Exercise::hex}, "10"), Mark::right);
    const Exercise bits{.answer = 5, .notation = Exercise::binary, .bits = 4};
    for (const char* typed : {"0101", "101", "0, 1, 0, 1", "0x5", "5", "f1=0, f2 = 1; F3=0 x₄=1"})
        EXPECT_EQ(mark_answer(bits, typed), Mark::right) << typed;
    const Exercise number{.answer = 1024};
    for (const char* typed : {"1024", "1,024", "1 024", "0x400"})
        EXPECT_EQ(mark_answer(number, typed), Mark::right) << typed;
    for (const char* typed : {"", "0x", "many", "-3", "1.5", "99999999999999999999999"})
        EXPECT_EQ(mark_answer(number, typed), Mark::unreadable) << typed;
}

/// The numbers that the pattern's groups find in the question.
std::vector<unsigned> numbers_in(const Exercise& exercise, const char* pattern, int base = 10) {
    std::smatch match;
    EXPECT_TRUE(std::regex_search(exercise.question, match, std::regex(pattern))) << exercise.question;
    std::vector<unsigned> numbers;
    for (std::size_t i = 1; i < match.size(); ++i) numbers.push_back(std::stoi(match[i], nullptr, base));
    return numbers;
}

TEST(Exercises, TheirAnswersFollowFromTheirOwnWords) {
    // The powers of x modulo x^4 + x + 1, from the usual table.
    const std::vector<unsigned> powers{1, 2, 4, 8, 3, 6, 12, 11, 5, 10, 7, 14, 15, 13, 9};
    const auto logarithm = [&](unsigned value) { return std::ranges::find(powers, value) - powers.begin(); };
    for (unsigned seed = 1; seed <= 30; ++seed) {
        const Exercise product = exercises(Topic::product, seed).at(1);
        const auto factors = numbers_in(product, "0x(.) by 0x(.)", 16);
        EXPECT_EQ(product.answer, powers.at((logarithm(factors.at(0)) + logarithm(factors.at(1))) % 15));

        const Exercise reuse = exercises(Topic::reuse, seed).at(1);
        const auto bytes = numbers_in(reuse, "0x(..) and 0x(..).*0x(..)", 16);
        EXPECT_EQ(reuse.answer, bytes.at(0) ^ bytes.at(1) ^ bytes.at(2));

        const Exercise inverse = exercises(Topic::fields, seed).at(0);
        const auto clock = numbers_in(inverse, R"(GF\((\d+).*÷ (\d+))");
        EXPECT_EQ(inverse.answer * clock.at(1) % clock.at(0), 1);

        const Exercise idle = exercises(Topic::gpu, seed).at(0);
        EXPECT_EQ((numbers_in(idle, R"((\d+) terms)").at(0) + idle.answer) % 32, 0);

        const Exercise oil = exercises(Topic::trapdoors, seed).at(0);
        const auto given = numbers_in(oil, R"(= (\d).*v = (\d))");
        EXPECT_EQ(given.at(1) * (oil.answer + given.at(1)) % 7, given.at(0));
    }
}

TEST(Exercises, EachLessonHasTwoWhoseAnswersPassAsTheSheetPrintsThem) {
    for (int number = 0; number <= static_cast<int>(Topic::gpu); ++number) {
        for (unsigned seed = 1; seed <= 50; ++seed) {
            const std::vector<Exercise> list = exercises(static_cast<Topic>(number), seed);
            ASSERT_EQ(list.size(), 2);
            for (const Exercise& each : list)
                EXPECT_EQ(mark_answer(each, each.answer_text()), Mark::right) << each.question;
        }
    }
}

TEST(Lessons, PolynomialsInBitsAreWorkedAsByHand) {
    const lessons::BitPolynomials ring(3);
    EXPECT_EQ(ring.text(0b1100001), "x₁x₂ + x₃ + 1");
    EXPECT_EQ(ring.working(0b1100001, 0b011), "1 + 0 + 1 = 0");
    EXPECT_EQ(ring.values({0b1100001, 0b0000100}, 0b110), 0b10);
}

TEST(Lessons, AWarpSharesItsFetches) {
    EXPECT_EQ(lessons::idle_lanes(2145), 31);
    EXPECT_EQ(lessons::idle_lanes(2016), 0);
    EXPECT_EQ(lessons::fetches(lessons::strided_addresses(91, 1)), 3);
    EXPECT_EQ(lessons::fetches(lessons::strided_addresses(91, 8)), 8 + 8 + 7);
}

}  // namespace
}  // namespace quadlab::test
