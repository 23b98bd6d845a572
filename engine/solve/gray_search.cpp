// Exhaustive search over GF(2). kernels/cpu/gray_code.hpp describes its inner loop.
#include <algorithm>

#include "engine/methods/devices.hpp"
#include "engine/solve/echelon.hpp"
#include "engine/solve/search.hpp"
#include "kernels/api/error.hpp"
#include "kernels/cpu/gray_code.hpp"

namespace quadlab::solve {
namespace {

/// Up to 32 polynomials, one in each bit of a word. Variables past the last one occur in no term.
class SlicedPolynomials {
public:
    explicit SlicedPolynomials(std::size_t variables) : n_(variables), terms_(count_terms(variables)) {}

    /// The term may be a square, or have the variable n, which is 1.
    void add(std::size_t polynomial, Term term) {
        terms_[(term.i == term.j ? Term::of(term.i, n_) : term).index()] ^= 1U << polynomial;
    }

    std::uint32_t product(std::size_t i, std::size_t j) const {
        return std::max(i, j) < n_ ? terms_[Term::of(i, j).index()] : 0;
    }

    /// What a flip of a variable adds, at the point whose ones are listed.
    std::uint32_t change(std::size_t variable, std::span<const std::size_t> ones) const {
        if (variable >= n_) return 0;
        std::uint32_t sum = terms_[Term::of(variable, n_).index()];
        for (const std::size_t one : ones) sum ^= product(variable, one);
        return sum;
    }

    std::uint32_t values(std::span<const std::size_t> ones) const {
        std::uint32_t sum = terms_.back();
        for (std::size_t i = 0; i < ones.size(); ++i) sum ^= change(ones[i], ones.first(i));
        return sum;
    }

private:
    std::size_t n_;
    std::vector<std::uint32_t> terms_;
};

/// The variables are the inner ones, those that tell the lanes apart, the outer ones, and the assigned ones.
class GraySearch final : public Search {
public:
    GraySearch(const Problem& problem, const Strategy& strategy, Means means)
        : problem_(problem),
          means_(std::move(means)),
          n_(problem.system.variables()),
          inner_(n_ - strategy.guessed),
          first_outer_(inner_ + std::countr_zero(loops_.lanes)),
          first_assigned_(n_ - strategy.assigned),
          outer_(std::max(first_assigned_, first_outer_ + cpu::min_outer_variables) - first_outer_),
          sieve_(n_),
          hits_((loops_.lanes << outer_) / 32) {
        slice_equations();
        for (std::size_t i = 0; i <= outer_; ++i) {
            for (std::size_t j = 0; j <= inner_ + outer_; ++j) {
                const bool is_padding = i == outer_ || j == inner_ + outer_;
                products_.push_back(
                    is_padding ? 0 : sieve_.product(first_outer_ + i, j < inner_ ? j : j - inner_ + first_outer_));
            }
        }
        effort = {1, std::min<std::size_t>(32, problem.targets[0].size()), inner_ + 1};
    }

    bool complete(systems::Point& point) override {
        throw_if_stopped(means_.stop);
        std::vector<std::size_t> assigned;
        for (std::size_t i = first_assigned_; i < n_; ++i) {
            if (point[i] != 0) assigned.push_back(i);
        }
        walk(assigned);
        const std::uint64_t guesses = std::uint64_t{1} << (first_assigned_ - inner_);
        effort.guesses += guesses;
        effort.multiplications += guesses * effort.rows * inner_ * (inner_ + 1) / 2;
        for (std::size_t entry = 0; entry < hits_.size(); ++entry) {
            for (std::uint32_t bits = hits_[entry]; bits != 0; bits &= bits - 1) {
                const std::size_t step = entry / loops_.lanes * 32 + std::countr_zero(bits);
                const std::uint64_t walked = (step ^ (step >> 1)) * loops_.lanes + entry % loops_.lanes;
                if (walked < guesses && solve_inner(with_ones(assigned, walked, inner_), point)) return true;
            }
        }
        return false;
    }

private:
    static std::vector<std::size_t> with_ones(std::vector<std::size_t> ones, std::uint64_t bits, std::size_t first) {
        for (; bits != 0; bits &= bits - 1) ones.push_back(first + std::countr_zero(bits));
        return ones;
    }

    /// The products of inner variables are the first columns, so elimination leaves rows without them for the sieve.
    void slice_equations() {
        const systems::Point& targets = problem_.targets[0];
        const std::size_t terms = count_terms(n_);
        const auto echelon = Echelon::create(problem_.system.field);
        echelon->reset(terms);
        for (std::size_t row = 0, sieved = 0; row < targets.size(); ++row) {
            throw_if_stopped(means_.stop);
            if (row % 32 == 0) equations_.emplace_back(n_);
            for (Term term; term.j <= n_; term.next()) {
                const Element target = term.i == n_ ? targets[row] : 0;
                if (problem_.system.packed.coefficient(problem_.first_output + row, term.index()) == target) continue;
                equations_.back().add(row % 32, term);
                if (sieved < 32) echelon->add((term.i == term.j ? Term::of(term.i, n_) : term).index(), 1);
            }
            const std::size_t pivot = sieved < 32 ? echelon->insert().value_or(terms) : terms;
            if (pivot == terms || pivot < Term::of(0, inner_).index()) continue;
            for (Term term; term.j <= n_; term.next()) {
                if (term.index() >= pivot && echelon->entry(pivot, term.index()) != 0) sieve_.add(sieved, term);
            }
            ++sieved;
        }
    }

    void walk(const std::vector<std::size_t>& assigned) {
        const std::size_t lanes = loops_.lanes;
        std::vector<std::uint32_t> start((inner_ + 1) * lanes);
        std::vector<std::uint32_t> changes((outer_ + 1) * lanes);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const std::vector<std::size_t> ones = with_ones(assigned, lane, inner_);
            for (std::size_t i = 0; i < inner_; ++i) start[i * lanes + lane] = sieve_.change(i, ones);
            start[inner_ * lanes + lane] = sieve_.values(ones);
            // At a variable's first flip, the one before it is 1.
            for (std::size_t i = 0; i < outer_; ++i) {
                const std::size_t variable = first_outer_ + i;
                changes[i * lanes + lane] =
                    sieve_.change(variable, ones) ^ (i == 0 ? 0 : sieve_.product(variable, variable - 1));
            }
        }
        loops_.walk({inner_, outer_, start.data(), changes.data(), products_.data(), hits_.data()});
    }

    /// Tries every value of the inner variables that passes the sieve. Above a column's 32 equations, its bits say
    /// which variables' columns it is the sum of.
    bool solve_inner(const std::vector<std::size_t>& ones, systems::Point& point) const {
        throw_if_stopped(means_.stop);
        std::vector<std::uint64_t> columns, free;
        for (std::size_t i = 0; i < inner_; ++i)
            columns.push_back(std::uint64_t{1} << (32 + i) | sieve_.change(i, ones));
        columns.push_back(sieve_.values(ones));
        for (std::size_t i = 0; i < inner_; ++i) {
            const auto pivot = static_cast<std::uint32_t>(columns[i] & -columns[i]);
            if (pivot == 0) free.push_back(columns[i]);
            for (std::size_t j = i + 1; j <= inner_; ++j) columns[j] ^= (columns[j] & pivot) != 0 ? columns[i] : 0;
        }
        std::uint64_t solution = columns.back();
        for (std::size_t tried = 1;; solution ^= free[std::countr_zero(tried++)]) {
            if (is_solution(with_ones(ones, solution >> 32, 0), point)) return true;
            if (tried >> free.size() != 0) return false;
        }
    }

    bool is_solution(const std::vector<std::size_t>& ones, systems::Point& point) const {
        if (std::ranges::any_of(equations_, [&](const SlicedPolynomials& some) { return some.values(ones) != 0; }))
            return false;
        std::ranges::fill(point, 0);
        for (const std::size_t one : ones) point[one] = 1;
        return problem_.accepts(point);
    }

    const cpu::GrayLoops& loops_ = cpu::gray_loops(cpu_device().features);
    const Problem& problem_;
    Means means_;
    std::size_t n_, inner_, first_outer_, first_assigned_, outer_;
    std::vector<SlicedPolynomials> equations_;
    /// Sums of the equations that are linear in the inner variables.
    SlicedPolynomials sieve_;
    std::vector<std::uint32_t> products_, hits_;
};

}  // namespace

std::unique_ptr<Search> make_gray_search(const Problem& problem, const Strategy& strategy, Means means) {
    return std::make_unique<GraySearch>(problem, strategy, std::move(means));
}

}  // namespace quadlab::solve
