#include "engine/solve/simplify.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/solve/echelon.hpp"
#include "engine/text/units.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::solve {
namespace {

using systems::FiniteField;
using systems::MqSystem;

void add_product(FiniteField field, Element& sum, Element a, Element b) {
    sum = field.add(sum, a == 1 ? b : b == 1 ? a : field.multiply(a, b));
}

/// A large random system shows on a few of its quadratic terms that its rows are independent.
bool is_plainly_independent(const MqSystem& system, Echelon& echelon, const std::stop_token& stop) {
    const std::size_t columns = system.polynomials() * 9 / 8 + 64;
    const std::size_t stride = Term::of(0, system.variables()).index() / columns;
    if (stride < 2) return false;
    echelon.reset(columns);
    return std::ranges::all_of(first_indices(system.polynomials()), [&](std::size_t row) {
        throw_if_stopped(stop);
        for (std::size_t i = 0; i < columns; ++i)
            echelon.add(i, system.packed.coefficient(row, i * stride + i % stride));
        return echelon.insert().has_value();
    });
}

/// Solves each linear equation for its first variable. They are the echelon's rows that start at those variables.
Substitution solve_linear(const MqSystem& system, const Echelon& echelon, const std::vector<bool>& is_solved) {
    const FiniteField field = system.field;
    const std::size_t n = system.variables();
    IndexList kept = first_indices(n);
    std::erase_if(kept, [&](std::size_t i) { return is_solved[i]; });
    Substitution result = Substitution::keeping(n, kept);
    const auto column = [n](std::size_t i) { return Term::of(i, n).index(); };
    for (std::size_t i = n; i-- > 0;) {
        if (!is_solved[i]) continue;
        std::vector<Element> sum(kept.size() + 1);
        sum.back() = echelon.entry(column(i), column(n));
        for (std::size_t j = i + 1; j < n; ++j) {
            const Element factor = echelon.entry(column(i), column(j));
            for (std::size_t k = 0; factor != 0 && k < result.images[j].size(); ++k)
                add_product(field, sum[result.images[j][k].variable], factor, result.images[j][k].factor);
        }
        for (std::size_t j = 0; j < sum.size(); ++j) {
            if (sum[j] != 0) result.images[i].push_back({j, field.negate(sum[j])});
        }
    }
    return result;
}

void take_step(Simplified& state, Substitution substitution, Indices rows, const std::stop_token& stop) {
    state.system = substitution.apply(state.system, rows, stop);
    state.steps.push_back(std::move(substitution));
}

/// Drops dependent rows and substitutes linear equations. Returns whether that may have made new ones.
bool eliminate_once(Simplified& state, Echelon& echelon, const std::stop_token& stop) {
    const MqSystem& system = state.system;
    if (is_plainly_independent(system, echelon, stop)) return false;
    const std::size_t first_linear = Term::of(0, system.variables()).index();
    const std::size_t terms = system.packed.shape.terms();
    IndexList rows;
    std::vector<bool> is_solved(system.variables());
    std::size_t solved = 0;
    echelon.reset(terms);
    for (std::uint32_t row = 0; row < system.polynomials(); ++row) {
        throw_if_stopped(stop);
        // Once every variable has its value, the next round checks the remaining rows at no cost.
        if (solved != 0 && solved == system.variables()) {
            rows.push_back(row);
            continue;
        }
        for (std::size_t term = 0; term < terms; ++term) {
            if (const Element value = system.packed.coefficient(row, term); value != 0) echelon.add(term, value);
        }
        const std::optional<std::size_t> pivot = echelon.insert();
        if (pivot == terms - 1) return !(state.is_contradictory = true);
        if (!pivot) {
            ++state.dependent_rows;
        } else if (*pivot < first_linear) {
            rows.push_back(row);
        } else {
            is_solved[*pivot - first_linear] = true, ++solved;
        }
    }
    state.linear_equations += solved;
    if (rows.size() != system.polynomials()) take_step(state, solve_linear(system, echelon, is_solved), rows, stop);
    return solved != 0;
}

void set_aside_unused(Simplified& state, const std::stop_token& stop) {
    const MqSystem& system = state.system;
    const std::size_t n = system.variables();
    IndexList used = first_indices(n);
    std::erase_if(used, [&](std::size_t i) {
        for (std::size_t row = 0; row < system.polynomials(); ++row) {
            for (std::size_t j = 0; j <= n; ++j) {
                if (system.packed.coefficient(row, Term::of(i, j).index()) != 0) return false;
            }
        }
        return true;
    });
    state.unused_variables += n - used.size();
    if (used.size() != n) take_step(state, Substitution::keeping(n, used), first_indices(system.polynomials()), stop);
}

void settle(Simplified& state, const std::stop_token& stop) {
    const auto echelon = Echelon::create(state.system.field);
    while (eliminate_once(state, *echelon, stop)) {
    }
    if (!state.is_contradictory) set_aside_unused(state, stop);
}

}  // namespace

Substitution Substitution::keeping(std::size_t old, Indices kept) {
    Substitution result{kept.size(), std::vector<std::vector<Summand>>(old)};
    for (std::size_t i = 0; i < kept.size(); ++i) result.images[kept[i]] = {{i, 1}};
    return result;
}

// A polynomial is the sum over j of x_j times a linear form.
MqSystem Substitution::apply(const MqSystem& system, Indices rows, const std::stop_token& stop) const {
    const FiniteField field = system.field;
    const std::vector<Summand> one{{variables, 1}};
    const auto image = [&](std::size_t i) -> const auto& { return i < images.size() ? images[i] : one; };
    MqSystem result = systems::zero_system(field, variables, rows.size());
    std::vector<Element> sums(count_terms(variables));
    std::vector<Element> form(variables + 1);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        throw_if_stopped(stop);
        for (std::size_t j = 0; j <= images.size(); ++j) {
            bool has_terms = false;
            for (std::size_t i = 0; i <= j && !image(j).empty(); ++i) {
                const Element coefficient = system.packed.coefficient(rows[row], Term::of(i, j).index());
                if (coefficient == 0) continue;
                has_terms = true;
                for (const Summand each : image(i)) add_product(field, form[each.variable], coefficient, each.factor);
            }
            for (std::size_t i = 0; has_terms && i <= variables; ++i) {
                const Element factor = std::exchange(form[i], 0);
                for (std::size_t k = 0; factor != 0 && k < image(j).size(); ++k) {
                    const Summand each = image(j)[k];
                    const std::size_t other = field.order() == 2 && each.variable == i ? variables : each.variable;
                    add_product(field, sums[Term::of(i, other).index()], factor, each.factor);
                }
            }
        }
        for (std::size_t term = 0; term < sums.size(); ++term) {
            if (sums[term] != 0) result.add(row, term, std::exchange(sums[term], 0));
        }
    }
    return result;
}

systems::Point Substitution::lift(FiniteField field, const systems::Point& point) const {
    systems::Point old(images.size());
    for (std::size_t i = 0; i < old.size(); ++i) {
        for (const Summand each : images[i])
            add_product(field, old[i], each.variable < variables ? point[each.variable] : 1, each.factor);
    }
    return old;
}

void Simplified::change(Substitution substitution, const std::stop_token& stop) {
    take_step(*this, std::move(substitution), first_indices(system.polynomials()), stop);
    settle(*this, stop);
}

systems::Point Simplified::lift(systems::Point point) const {
    for (std::size_t i = steps.size(); i-- > 0;) point = steps[i].lift(system.field, point);
    return point;
}

Simplified simplify(const MqSystem& system, const std::stop_token& stop) {
    const IndexList rows = first_indices(system.polynomials());
    const auto without_squares = [&] {
        return Substitution::keeping(system.variables(), first_indices(system.variables())).apply(system, rows, stop);
    };
    Simplified state{system.field.order() == 2 ? without_squares() : system};
    settle(state, stop);
    return state;
}

std::string describe(const Simplified& simplified) {
    if (simplified.is_contradictory) return "the contradiction 1 = 0";
    std::vector<std::string> found;
    const auto note = [&](std::size_t count, const char* noun) {
        if (count != 0) found.push_back(format_count(count, noun));
    };
    note(simplified.dependent_rows, "dependent row");
    note(simplified.linear_equations, "linear equation");
    note(simplified.unused_variables, "unused variable");
    if (found.empty()) return {};
    const MqSystem& system = simplified.system;
    return fmt::format("{} in {}, after taking out {}", format_count(system.polynomials(), "polynomial"),
                       format_count(system.variables(), "variable"), fmt::join(found, " and "));
}

}  // namespace quadlab::solve
