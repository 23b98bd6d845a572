#include "engine/solve/solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <mutex>
#include <numeric>

#include "engine/platform/work.hpp"
#include "engine/security/figures.hpp"
#include "engine/solve/echelon.hpp"
#include "engine/text/units.hpp"
#include "kernels/field/roots.hpp"

namespace quadlab::solve {
namespace {

using systems::FiniteField;
using systems::Point;

std::vector<Element> roots_of(FiniteField field, const Polynomial& polynomial) {
    if (polynomial.size() == 1) return {};
    if (field.odd_prime == 0) return find_roots(field.packing, polynomial);
    std::vector<Element> roots;
    for (Element x = 0; x < field.odd_prime; ++x) {
        Element value = 0;
        for (std::size_t i = polynomial.size(); i-- > 0;) value = field.add(field.multiply(value, x), polynomial[i]);
        if (value == 0) roots.push_back(x);
    }
    return roots;
}

/// One thread's search.
class Search {
public:
    Search(const Problem& problem, const Strategy& strategy, std::stop_token stop)
        : problem_(problem), strategy_(strategy), stop_(std::move(stop)), point_(problem.system.variables()) {}

    /// The guessed variables are the number's digits.
    bool try_guess(std::uint64_t number) {
        const std::size_t unknowns = point_.size() - strategy_.guessed;
        for (Element& value : std::span(point_).subspan(unknowns)) {
            value = static_cast<Element>(number % field_.order());
            number /= field_.order();
        }
        return descend(unknowns);
    }

    const Point& point() const { return point_; }

    void add_to(Outcome& outcome) const {
        Effort& effort = outcome.effort;
        if (largest_.columns > effort.columns)
            std::tie(effort.degree, effort.rows, effort.columns) =
                std::tie(largest_.degree, largest_.rows, largest_.columns);
        effort.multiplications += echelon_->multiplications();
        outcome.exhaustive = outcome.exhaustive && exhaustive_;
    }

private:
    bool descend(std::size_t unknowns) {
        throw_if_stopped(stop_);
        if (unknowns == 0) return problem_.accepts(point_);
        return std::ranges::any_of(values_of_last(unknowns), [&](Element value) {
            point_[unknowns - 1] = value;
            return descend(unknowns - 1);
        });
    }

    /// The degrees hold for random equations. Where others need more, a small field's values are all tried. A large
    /// field gets a higher degree, and then a few values, in case the unknown is free.
    std::vector<Element> values_of_last(std::size_t unknowns) {
        const bool small = field_.order() <= 256;
        const std::size_t planned = strategy_.degrees[unknowns - 1];
        for (std::size_t degree = planned; degree <= planned + (small ? 0 : 2); ++degree) {
            if (const auto polynomial = eliminate(unknowns, degree)) return roots_of(field_, *polynomial);
            const auto columns = static_cast<double>(monomials(unknowns, degree).size());
            if (columns * static_cast<double>(unknowns + degree + 1) / static_cast<double>(degree + 1) >
                max_columns(field_))
                break;
        }
        exhaustive_ = exhaustive_ && small;
        std::vector<Element> values(small ? field_.order() : 2);
        std::iota(values.begin(), values.end(), 0);
        return values;
    }

    const Monomials& monomials(std::size_t unknowns, std::size_t degree) {
        return monomials_.try_emplace({unknowns, degree}, field_.order(), unknowns, degree).first->second;
    }

    /// A polynomial in the last unknown that the equations imply, lowest coefficient first. The rows come in order of
    /// their degree, so it may stop below the limit.
    std::optional<Polynomial> eliminate(std::size_t unknowns, std::size_t limit) {
        const Monomials& columns = monomials(unknowns, limit);
        Expansion expansion(problem_, columns, point_, unknowns);
        echelon_->reset(columns.size());
        used_columns_ = rows_ = rows_since_linear_ = 0;
        for (std::size_t degree = 2; degree <= limit; ++degree) {
            add_rows(columns, expansion, degree);
            const std::size_t reached = columns.count_up_to(degree);
            if (reached > largest_.columns) largest_ = {degree, rows_, reached};
            if (used_columns_ <= columns.first_univariate_column()) continue;
            const std::size_t pivot = used_columns_ - 1;
            Polynomial polynomial;
            for (std::size_t column = columns.size(); column-- > pivot;)
                polynomial.push_back(echelon_->entry(pivot, column));
            return polynomial;
        }
        return std::nullopt;
    }

    void add_rows(const Monomials& columns, Expansion& expansion, std::size_t degree) {
        for (std::size_t step = 0; step < problem_.targets.size() && (std::size_t{2} << step) <= degree; ++step) {
            const std::size_t own = degree - (std::size_t{2} << step);
            for (auto multiplier = static_cast<Monomial>(own == 0 ? 0 : columns.count_up_to(own - 1));
                 multiplier < columns.count_up_to(own); ++multiplier) {
                for (const SparsePolynomial& equation : expansion.equations(step)) {
                    if (!add_row(columns, multiplier, equation)) return;
                }
            }
        }
    }

    /// Returns whether more rows are wanted.
    bool add_row(const Monomials& columns, Monomial multiplier, const SparsePolynomial& equation) {
        // After a wrong guess, 1 = 0 tends to follow a linear equation closely, and spares the next matrix.
        constexpr std::size_t rows_after_linear = 32;
        throw_if_stopped(stop_);
        for (const auto [monomial, coefficient] : equation)
            echelon_->add(columns.column(columns.product(multiplier, monomial)), coefficient);
        ++rows_;
        if (const auto pivot = echelon_->insert()) used_columns_ = std::max(used_columns_, *pivot + 1);
        if (used_columns_ == columns.size()) return false;
        return used_columns_ + 1 != columns.size() || ++rows_since_linear_ < rows_after_linear;
    }

    const Problem& problem_;
    const Strategy& strategy_;
    std::stop_token stop_;
    FiniteField field_ = problem_.system.field;
    Point point_;
    std::unique_ptr<Echelon> echelon_ = Echelon::create(field_);
    std::map<std::pair<std::size_t, std::size_t>, Monomials> monomials_;
    Effort largest_;
    bool exhaustive_ = true;

    // The rows of the current matrix.
    std::size_t rows_ = 0;
    std::size_t rows_since_linear_ = 0;
    /// One past the last column at which a row starts.
    std::size_t used_columns_ = 0;
};

}  // namespace

Outcome solve(const Problem& problem, const Strategy& strategy, std::size_t threads, const SolveProgress& progress,
              const std::stop_token& stop) {
    // With spare variables there are solutions all over, and this much bad luck has a chance of e^-40.
    constexpr double patience = 40;
    const double all =
        std::pow(static_cast<double>(problem.system.field.order()), static_cast<double>(strategy.guessed));
    const auto guesses =
        static_cast<std::uint64_t>(std::round(std::min(all, std::max(patience * strategy.guesses, 4096.0))));
    Outcome outcome{.exhaustive = static_cast<double>(guesses) >= std::round(all)};

    std::stop_source done;
    const std::stop_callback forward(stop, [&] { done.request_stop(); });
    std::atomic<std::uint64_t> next = 0;
    std::mutex mutex;
    const Timer timer;
    Timer since_report;
    run_on_threads(std::min<std::uint64_t>(threads, guesses), [&](std::size_t /*thread*/) {
        Search search(problem, strategy, done.get_token());
        try {
            for (std::uint64_t guess = next++; guess < guesses; guess = next++) {
                const bool found = search.try_guess(guess);
                const std::scoped_lock lock(mutex);
                ++outcome.effort.guesses;
                if (found && done.request_stop()) outcome.solution = search.point();
                if (!progress || since_report.seconds() < 0.2) continue;
                since_report = Timer();
                progress(outcome.effort.guesses);
            }
        } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): the answer is in, or the stop is reported below.
        }
        const std::scoped_lock lock(mutex);
        search.add_to(outcome);
    });
    if (!outcome.solution) throw_if_stopped(stop);
    outcome.effort.seconds = timer.seconds();
    return outcome;
}

std::optional<Strategy> strategy_for(const systems::MqSystem& system) {
    // Counting more polynomials would slow the series, and could only lower the degree, which elimination finds anyway.
    constexpr std::size_t counted = 4096;
    return quickest(strategies(system.field, system.variables(),
                               std::array{security::Equations{2, std::min(counted, system.polynomials())}}));
}

Outcome solve(const systems::MqSystem& system, std::size_t threads, const SolveProgress& progress,
              const std::stop_token& stop) {
    const std::optional<Strategy> strategy = strategy_for(system);
    if (!strategy) {
        const std::vector<security::Figure> figures = security::figures(system);
        const double bits = figures.empty() ? 0 : figures.front().bits.value_or(0);
        throw Error(
            fmt::format("the system is too large to solve ({}){}", describe_limits(system.field),
                        bits == 0 ? "" : fmt::format(": XL is predicted to need 2^{:.1f} multiplications", bits)));
    }
    const Point zeros(system.polynomials());
    const Problem problem{system, 0, {zeros}, [&](const Point& point) { return evaluate(system, point) == zeros; }};
    return solve(problem, *strategy, threads, progress, stop);
}

}  // namespace quadlab::solve
