#include "engine/solve/problem.hpp"

#include <utility>

namespace quadlab::solve {
namespace {

/// Leaves the coefficients zero.
SparsePolynomial take_terms(std::vector<Element>& dense) {
    SparsePolynomial terms;
    for (Monomial monomial = 0; monomial < dense.size(); ++monomial) {
        if (dense[monomial] != 0) terms.push_back({monomial, std::exchange(dense[monomial], 0)});
    }
    return terms;
}

}  // namespace

Problem zero_problem(const systems::MqSystem& system) {
    return {system, 0, {systems::Point(system.polynomials())}, [&system](const systems::Point& point) {
                return check_answer(system, point).right;
            }};
}

Expansion::Expansion(const Problem& problem, const Monomials& monomials, const systems::Point& point,
                     std::size_t unknowns)
    : problem_(problem), monomials_(monomials), state_(point.size()) {
    for (std::size_t i = 0; i < point.size(); ++i) {
        if (i < unknowns) {
            state_[i] = {{Monomials::of_unknown(i), 1}};
        } else if (point[i] != 0) {
            state_[i] = {{0, point[i]}};
        }
    }
    state_.push_back({{0, 1}});
}

const std::vector<SparsePolynomial>& Expansion::equations(std::size_t step) {
    while (steps_.size() <= step) {
        const std::size_t degree = std::size_t{2} << steps_.size();
        if (!steps_.empty()) {
            state_ = apply(0, problem_.system.variables(), degree / 2);
            state_.push_back({{0, 1}});
        }
        const systems::Point& target = problem_.targets[steps_.size()];
        std::vector<SparsePolynomial>& outputs =
            steps_.emplace_back(apply(problem_.first_output, target.size(), degree));
        for (std::size_t i = 0; i < target.size(); ++i)
            outputs[i].push_back({0, problem_.system.field.negate(target[i])});
    }
    return steps_[step];
}

// Each product of two variables is formed once, and added to every row.
std::vector<SparsePolynomial> Expansion::apply(std::size_t first_row, std::size_t rows, std::size_t degree) const {
    const systems::FiniteField field = problem_.system.field;
    const auto add_product = [field](Element& sum, Element a, Element b) {
        sum = field.add(sum, a == 1 ? b : b == 1 ? a : field.multiply(a, b));
    };
    std::vector<Element> dense(monomials_.count_up_to(degree));
    std::vector<std::vector<Element>> sums(rows, dense);
    SparsePolynomial product;
    for (Term term; term.j < state_.size(); term.next()) {
        const SparsePolynomial& left = state_[term.i];
        const SparsePolynomial& right = state_[term.j];
        if (left.size() * right.size() <= 1) {
            product.clear();
            if (left.empty() || right.empty()) continue;
            product.push_back({monomials_.product(left[0].monomial, right[0].monomial), 0});
            add_product(product[0].coefficient, left[0].coefficient, right[0].coefficient);
        } else {
            for (const SparseTerm a : left) {
                for (const SparseTerm b : right)
                    add_product(dense[monomials_.product(a.monomial, b.monomial)], a.coefficient, b.coefficient);
            }
            product = take_terms(dense);
        }
        for (std::size_t row = 0; row < rows; ++row) {
            const Element factor = problem_.system.packed.coefficient(first_row + row, term.index());
            if (factor == 0) continue;
            for (const auto [monomial, coefficient] : product) add_product(sums[row][monomial], factor, coefficient);
        }
    }
    std::vector<SparsePolynomial> results(rows);
    std::ranges::transform(sums, results.begin(), take_terms);
    return results;
}

}  // namespace quadlab::solve
