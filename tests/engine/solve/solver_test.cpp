#include "engine/solve/solver.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "engine/security/figures.hpp"
#include "engine/systems/field_text.hpp"
#include "engine/systems/system_file.hpp"
#include "kernels/field/roots.hpp"
#include "tests/support/support.hpp"

namespace quadlab::solve {
namespace {

using systems::FiniteField;
using systems::MqSystem;
using systems::Point;

MqSystem open_system(const std::filesystem::path& path) {
    platform::InputFile file(path);
    return systems::read_system(file);
}

Outcome solved(const MqSystem& system) { return solve(system, 2, {}, {}); }

bool has_a_zero(const MqSystem& system) {
    for (Point point(system.variables());;) {
        if (check_answer(system, point).right) return true;
        auto digit = point.begin();
        while (digit != point.end() && ++*digit == system.field.order()) *digit++ = 0;
        if (digit == point.end()) return false;
    }
}

// Sparse systems are far from random, so the predicted degrees often fail them.
TEST(Solver, AgreesWithExhaustiveSearchOnSparseAndDenseSystems) {
    std::mt19937 random(4);
    std::array<std::size_t, 2> seen{};
    for (const FiniteField field : {FiniteField{gf2}, FiniteField::of_prime(3), FiniteField::of_prime(7),
                                    FiniteField{{2, 7}}, FiniteField{gf2_4}}) {
        for (int round = 0; round < 60; ++round) {
            const Shape shape{field.packing, 1 + random() % (field.order() == 2 ? 9 : 3), 1 + random() % 8};
            MqSystem system{field, {shape, std::vector<Word>(shape.coefficients())}};
            const unsigned sparseness = 1 + round % 5;
            for (std::size_t i = 0; i < shape.coefficients(); ++i) {
                if (random() % sparseness == 0)
                    add_element(shape.field, system.packed.coefficients, i, Element(random() % field.order()));
            }
            const Outcome outcome = solved(system);
            ASSERT_EQ(outcome.solution.has_value(), has_a_zero(system)) << field_text(field) << ", round " << round;
            EXPECT_TRUE(outcome.solution ? check_answer(system, *outcome.solution).right : outcome.exhaustive);
            ++seen.at(outcome.solution ? 1 : 0);
        }
    }
    EXPECT_THAT(seen, testing::Each(testing::Gt(50U)));
}

TEST(Solver, FindsThePlantedAnswerOverLargeFields) {
    for (const FiniteField field :
         {FiniteField::of_prime(251), FiniteField{gf2_7}, FiniteField{gf2_16}, FiniteField{gf2_32}}) {
        const systems::Puzzle puzzle = make_puzzle(field, 6, 12, 5);
        EXPECT_EQ(solved(puzzle.system).solution, puzzle.answer) << field_text(field);
        for (const auto& [n, m] : {std::pair{1, 1}, {3, 3}, {5, 2}}) {
            const MqSystem loose = make_puzzle(field, n, m, 6).system;
            EXPECT_TRUE(check_answer(loose, solved(loose).solution.value_or(Point(n))).right)
                << field_text(field) << n << m;
        }
    }
}

TEST(Solver, RefusesALargeSystemWithItsCost) {
    // The underlying problem of QUAD(2^32,64,64).
    const MqSystem system = systems::make_puzzle({gf2_32}, 64, 128, 1).system;
    EXPECT_THAT(test::message_of<Error>([&] { solved(system); }), testing::HasSubstr("2^91.4 multiplications"));
}

// Three unknowns have C(11, 3) = 165 monomials up to degree 8, and 10 up to degree 2.
TEST(Solver, ASquareSystemIsEstimatedWithoutGuessing) {
    const security::Figure xl = security::figures(systems::make_puzzle({gf2_32}, 3, 3, 1).system).at(0);
    EXPECT_NEAR(xl.bits.value_or(0), std::log2(3.0 * 10 * 165 * 165), 1e-9);
}

TEST(Roots, AreAllFoundOnce) {
    // Y (Y + 1)^2 (Y^2 + Y + 1) over GF(2^7), where the last factor is irreducible.
    EXPECT_THAT(find_roots(gf2_7, {0, 1, 1, 0, 1, 1}), testing::UnorderedElementsAre(0, 1));
    // 2 (Y + 5)(Y + 6) = 2 Y^2 + 6 Y + 0x3C.
    EXPECT_THAT(find_roots(gf2_32, {0x3C, 6, 2}), testing::UnorderedElementsAre(5, 6));
}

TEST(OutsideSystems, EveryToyIsSolvedAndItsAnswerHolds) {
    const std::filesystem::path folder = test::vector_path("../../../shared/outside/mq-challenge");
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << "other people's systems are not in " << folder;
    std::size_t toys = 0;
    for (const std::filesystem::path& path : std::filesystem::directory_iterator(folder)) {
        if (path.string().ends_with("-answer")) continue;
        const MqSystem system = open_system(path);
        platform::InputFile answer(path.string() + "-answer");
        EXPECT_TRUE(check_answer(system, read_point(answer, system)).right) << path;
        EXPECT_TRUE(check_answer(system, solved(system).solution.value_or(Point(system.variables()))).right) << path;
        ++toys;
    }
    EXPECT_EQ(toys, 12U);
}

TEST(OutsideSystems, PublicMapsGiveTheirValues) {
    const std::filesystem::path folder = test::vector_path("../../../shared/outside/public-maps");
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << "other people's systems are not in " << folder;
    for (const test::Record& known : test::read_vectors(folder / "cases.json")) {
        const MqSystem system = open_system(folder / known.at("system"));
        EXPECT_EQ(point_text(system.field, evaluate(system, parse_point(system, known.at("point")))),
                  known.at("value"));
    }
}

}  // namespace
}  // namespace quadlab::solve
