// What the solver's algorithms have in common: they search below one guess at a time.
#pragma once

#include <memory>
#include <stop_token>

#include "engine/solve/problem.hpp"
#include "engine/solve/strategy.hpp"
#include "engine/solve/team.hpp"

namespace quadlab::solve {

/// The degree, rows and columns are those that the largest matrix had reached when it gave its answer.
struct Effort {
    std::size_t degree = 0;
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::uint64_t guesses = 0;
    /// In the linear algebra. Over GF(2), a multiplication is one bit of a row that is added.
    std::uint64_t multiplications = 0;
    double seconds = 0;
};

/// What the work on one guess may use.
struct Means {
    Team& team;
    std::stop_token stop;
    /// Takes the share of this guess's work that is done.
    std::function<void(double)> report = [](double /*share*/) {};
};

/// One thread's search.
class Search {
public:
    Search() = default;
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;
    virtual ~Search() = default;

    /// The point's last Strategy::assigned variables have their values. Completes it to a solution if there is one.
    virtual bool complete(systems::Point& point) = 0;

    Effort effort;
    /// No solution can have been missed.
    bool is_exhaustive = true;
};

/// XL. It multiplies the equations by all monomials up to a degree, finds a polynomial in one unknown among their sums,
/// and goes on with each of its roots.
std::unique_ptr<Search> make_xl_search(const Problem& problem, const Strategy& strategy, Means means);

/// Exhaustive search over GF(2), on the equations of the first step.
std::unique_ptr<Search> make_gray_search(const Problem& problem, const Strategy& strategy, Means means);

}  // namespace quadlab::solve
