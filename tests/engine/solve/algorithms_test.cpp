// The parts below the solver, each against plain arithmetic.
#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "engine/methods/devices.hpp"
#include "engine/solve/lanes.hpp"
#include "engine/solve/solver.hpp"
#include "engine/systems/field_text.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::solve {
namespace {

using systems::FiniteField;

std::vector<CpuFeatures> feature_sets_here() {
    const CpuFeatures all = cpu_device().features;
    return {all,
            {.avx2 = all.avx2, .gfni = all.gfni, .shuffle = all.shuffle},
            {.avx2 = all.avx2, .avx512 = all.avx512, .shuffle = all.shuffle},
            {.avx2 = all.avx2, .shuffle = all.shuffle},
            {.shuffle = all.shuffle},
            {}};
}

void check_combination(const Lanes& lanes, std::size_t rows, std::size_t columns, bool is_extreme) {
    const FiniteField field = lanes.field();
    std::mt19937_64 random(rows);
    const auto any = [&] { return Element(is_extreme ? field.order() / 2 : random() % field.order()); };
    std::vector<Element> matrix(rows * columns), values((columns + 1) * lanes.count());
    std::ranges::generate(matrix, any);
    std::ranges::generate(values, any);
    Cells from = lanes.cells(columns + 1);
    for (std::size_t i = 0; i < values.size(); ++i) lanes.set(from, i / lanes.count(), i % lanes.count(), values[i]);
    Factors factors;
    lanes.prepare(factors, matrix, columns);
    Cells to = lanes.cells(2 * rows);
    IndexList targets = first_indices(rows);
    for (std::uint32_t& target : targets) target *= 2;
    lanes.combine({factors, first_indices(rows), targets, first_indices(columns), false, 0, 2}, from, to);
    for (std::size_t cell = 0; cell < 2 * rows; ++cell) {
        const std::size_t lane = random() % lanes.count();
        Element sum = 0;
        for (std::size_t c = 0; c < columns; ++c)
            sum = field.add(
                sum, field.multiply(matrix[cell / 2 * columns + c], values[(c + cell % 2) * lanes.count() + lane]));
        ASSERT_EQ(lanes.get(to, cell, lane), sum) << field_text(field) << ", " << rows << " rows";
    }
}

TEST(Lanes, CombineAsTheFieldDoesOnEveryPath) {
    for (const CpuFeatures features : feature_sets_here()) {
        for (const FiniteField field : {FiniteField{gf2_4}, FiniteField{{8, 0x11D}}, FiniteField{{9, 0x211}},
                                        FiniteField{gf2_32}, FiniteField::of_prime(3), FiniteField::of_prime(251)}) {
            const Lanes lanes(field, features);
            for (std::size_t rows = 1; rows <= 9; ++rows) check_combination(lanes, rows, 5, false);
            check_combination(lanes, 2, 1500, true);
        }
    }
}

TEST(Monomials, MultiplyAsTheirExponentsAdd) {
    // Over GF(3), x^3 = x, so three unknowns have 27 monomials.
    const Monomials monomials(3, 3, 6);
    EXPECT_EQ(monomials.size(), 27U);
    EXPECT_EQ(monomials.count_up_to(2), 10U);
    const auto [x, y, z] = std::array{Monomial{1}, Monomial{2}, Monomial{3}};
    EXPECT_EQ(monomials.product(monomials.product(y, y), y), y);
    EXPECT_EQ(monomials.product(monomials.product(z, x), monomials.product(x, x)), monomials.product(x, z));
}

/// With that many variables guessed, or else with the fewest.
Strategy strategy_of(const systems::MqSystem& system, Algorithm algorithm, std::size_t guessed = 0) {
    const auto list =
        strategies(system.field, system.variables(), std::array{security::Equations{2, system.polynomials()}});
    return *std::ranges::find_if(
        list, [&](const auto& each) { return each.algorithm == algorithm && each.guessed >= guessed; });
}

// The estimate is 3 lambda T^2. Each of the w lanes adds about as much as one more term in each row.
TEST(Wiedemann, FindsThePlantedAnswerAtAboutTheEstimatedCost) {
    for (const FiniteField field : {FiniteField::of_prime(31), FiniteField{gf2_8}, FiniteField{gf2_16}}) {
        const systems::Puzzle puzzle = make_puzzle(field, 11, 22, 3);
        const Outcome outcome =
            solve(zero_problem(puzzle.system), strategy_of(puzzle.system, Algorithm::wiedemann), {{}, 2, 1e9}, {}, {});
        EXPECT_EQ(outcome.solution, puzzle.answer) << field_text(field);
        // 11 unknowns have C(15, 4) = 1365 monomials up to degree 4, and 78 up to degree 2.
        EXPECT_EQ(outcome.effort.columns, 1365U);
        const double ratio = static_cast<double>(outcome.effort.multiplications) / (3.0 * 78 * 1365 * 1365);
        EXPECT_THAT(ratio, testing::AllOf(testing::Gt(1), testing::Lt(2.6)));
    }
}

TEST(Wiedemann, WorksOverTheSmallestFieldsAndSaysWhenThereIsNoSolution) {
    for (const FiniteField field : {FiniteField{gf2}, FiniteField::of_prime(3), FiniteField{{2, 7}}}) {
        systems::Puzzle puzzle = make_puzzle(field, 12, 30, 1);
        const Strategy strategy = strategy_of(puzzle.system, Algorithm::wiedemann);
        EXPECT_EQ(solve(zero_problem(puzzle.system), strategy, {{}, 1, 1e9}, {}, {}).solution, puzzle.answer);
        puzzle.system.add(0, count_terms(12) - 1, 1);
        const Outcome none = solve(zero_problem(puzzle.system), strategy, {{}, 1, 1e9}, {}, {});
        EXPECT_TRUE(!none.solution && none.exhaustive) << field_text(field);
    }
}

TEST(GrayCode, MeetsEverySolutionOnce) {
    for (const auto& [n, m] : {std::pair{1, 1}, {3, 2}, {9, 9}, {12, 8}, {13, 10}, {13, 40}, {12, 90}}) {
        const systems::MqSystem system = systems::make_puzzle({gf2}, n, m, 2).system;
        std::multiset<systems::Point> expected, met;
        for (unsigned bits = 0; bits < 1U << n; ++bits) {
            systems::Point point;
            for (int i = 0; i < n; ++i) point.push_back((bits >> i) & 1);
            if (check_answer(system, point).right) expected.insert(point);
        }
        Problem problem = zero_problem(system);
        problem.accepts = [&](const systems::Point& point) { return met.insert(point), false; };
        EXPECT_TRUE(solve(problem, strategy_of(system, Algorithm::gray), {{}, 1, 1e9}, {}, {}).exhaustive);
        EXPECT_EQ(met, expected) << n << " variables, " << m << " polynomials";
    }
}

TEST(LongJobs, ReportTheTimeLeftAndStopWithOrWithoutGuesses) {
    for (const auto& [field, n, algorithm] : {std::tuple{FiniteField{gf2}, 50, Algorithm::gray},
                                              {FiniteField{gf2_8}, 20, Algorithm::wiedemann},
                                              {FiniteField{gf2_32}, 14, Algorithm::dense}}) {
        const systems::MqSystem system = make_puzzle(field, n, 2 * n, 1).system;
        const std::stop_source stop;
        Progress seen;
        const auto progress = [&](const Progress& now) { seen = now, stop.request_stop(); };
        EXPECT_THROW(
            solve(zero_problem(system), strategy_of(system, algorithm), {{}, 2, 1e9}, progress, stop.get_token()),
            Cancelled);
        EXPECT_THAT(seen.share, testing::AllOf(testing::Gt(0), testing::Lt(1)));
        EXPECT_GT(seen.seconds_left, 0);
    }
}

}  // namespace
}  // namespace quadlab::solve
