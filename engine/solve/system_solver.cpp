#include "engine/solve/system_solver.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/platform/work.hpp"
#include "engine/solve/branching.hpp"
#include "engine/solve/share.hpp"
#include "engine/text/units.hpp"

namespace quadlab::solve {
namespace {

/// The longest that branching goes on.
constexpr double branching_seconds = 5;

std::string describe_effort(Algorithm algorithm, const Effort& effort) {
    std::string text = "by " + title(algorithm);
    if (algorithm != Algorithm::gray)
        text += fmt::format(", at degree {} with {}", effort.degree, format_count(effort.columns, "column"));
    return effort.guesses > 1 ? text + fmt::format(", after {} guesses", effort.guesses) : text;
}

/// With fewer equations than variables, the free variables go last, where they are guessed.
Outcome run_strategy(const Assessment& assessment, const Strategy& strategy, const SolveProgress& progress,
                     const std::stop_token& stop) {
    const systems::MqSystem& system = assessment.simplified.system;
    if (system.polynomials() >= system.variables())
        return solve(zero_problem(system), strategy, assessment.allowance, progress, stop);
    std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): a search can be repeated.
    Simplified ordered{system};
    ordered.change(Substitution::keeping(system.variables(), order_variables(system, random).variables), stop);
    Outcome outcome = solve(zero_problem(ordered.system), strategy, assessment.allowance, progress, stop);
    if (outcome.solution) outcome.solution = ordered.lift(*outcome.solution);
    return outcome;
}

}  // namespace

NoSolution::NoSolution(const Share& share)
    : Error(share.count == 1 ? "the system has no solution"
                             : fmt::format("share {} of {} has no solution, but another share may have one",
                                           share.index + 1, share.count)) {}

std::string Assessment::forecast() const {
    if (is_settled()) return "takes no time: simplifying settles it";
    if (strategy) {
        return fmt::format("takes {}, by {}{}", solve::forecast(*strategy, allowance.threads),
                           title(strategy->algorithm), is_sparse ? ", and may be far quicker, since it is sparse" : "");
    }
    return is_sparse ? "is tried for a few seconds, since it is sparse: a random system of its size is too large"
                     : "is refused, since it is too large: " + refusal;
}

Assessment assess(const systems::MqSystem& system, const Allowance& allowance, const std::stop_token& stop) {
    // Counting more polynomials would slow the series, and could only lower the degree, which elimination finds anyway.
    constexpr std::size_t counted = 4096;
    require_suitable(allowance.algorithm, system.field);
    Assessment result{simplify(system, stop), allowance};
    if (result.is_settled()) {
        result.figures = {{security::Figure::system, "Simplifying", 0, "nothing is left to search", "Linear algebra",
                           false, "simplifying", 0}};
        return result;
    }
    const systems::MqSystem& rest = result.simplified.system;
    std::vector<Strategy> list = strategies(rest.field, rest.variables(),
                                            std::array{security::Equations{2, std::min(counted, rest.polynomials())}});
    Share& share = result.allowance.share;
    share.variables = splitting_variables(rest.field.order(), rest.variables(), list, share.count);
    list = for_one_share(std::move(list), rest.field.order(), share);
    result.strategy = quickest(list, allowance);
    // Wiedemann's method cannot take a square system whole. Dense elimination can, which may beat guessing a variable.
    if (allowance.algorithm == Algorithm::wiedemann && rest.polynomials() <= rest.variables()) {
        const Allowance dense{Algorithm::dense, allowance.threads, allowance.bytes, share};
        const std::optional<Strategy> whole = quickest(list, dense);
        if (whole && (!result.strategy || whole->seconds < result.strategy->seconds)) {
            result.allowance = dense;
            result.strategy = whole;
        }
    }
    if (!result.strategy) result.refusal = why_refused(list, allowance);
    result.is_sparse = !allowance.algorithm && is_sparse(rest);
    result.figures = figures(security::shape_of(rest));
    result.caveat = (describe(result.simplified).empty() ? "" : "The figures are for the simplified system. ") +
                    caveat(security::shape_of(rest));
    return result;
}

Solved solve(const Assessment& assessment, const SolveProgress& progress, const std::stop_token& stop) {
    const Timer timer;
    const Simplified& simplified = assessment.simplified;
    const std::optional<Strategy>& strategy = assessment.strategy;
    Outcome outcome{.exhaustive = assessment.is_settled()};
    std::string how = "by simplifying it";
    if (assessment.is_settled() && !simplified.is_contradictory) outcome.solution.emplace();
    const auto is_open = [&] { return !outcome.solution && !outcome.exhaustive; };
    const auto try_branching = [&](double seconds) {
        outcome = branch(simplified.system, seconds, stop);
        how = "by fixing one variable at a time, with " + format_count(outcome.effort.guesses, "value") + " tried";
    };
    if (is_open() && assessment.is_sparse)
        try_branching(strategy ? std::clamp(strategy->seconds / 2, 0.1, branching_seconds) : branching_seconds);
    if (is_open() && !strategy) {
        std::string message = fmt::format("the system is too large to solve ({})", assessment.refusal);
        if (const security::Figure* const best = cheapest(assessment.figures, security::Figure::system)) {
            message += fmt::format(": the cheapest modelled method, {}, is predicted to need 2^{:.1f} bit operations",
                                   best->name, best->bit_operations.value_or(0));
        }
        throw Error(message);
    }
    if (is_open() && strategy) {
        outcome = run_strategy(assessment, *strategy, progress, stop);
        how = describe_effort(strategy->algorithm, outcome.effort);
    }
    if (is_open()) try_branching(branching_seconds);
    if (is_open()) throw Error("the solver gave up: it found no solution, but there may be one");
    if (!outcome.solution) throw NoSolution(assessment.allowance.share);
    return {simplified.lift(*outcome.solution), how, timer.seconds(), outcome.effort.multiplications};
}

}  // namespace quadlab::solve
