#include "engine/bench/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace quadlab::bench {
namespace {

/// What must be the same in any match.
auto identity(const Plan& plan, const Result& result) {
    const bool has_grid = result.workload == WorkloadKind::mul && result.device == DeviceKind::cuda;
    return std::tuple(result.method, result.quad, result.scheme, result.word_size,
                      plan.sweeps(Axis::size) ? result.sweep_value : std::nullopt, has_grid ? result.path : "");
}

/// The threads and streams that the plan asked for; zero where it left them to the computer.
std::pair<std::size_t, std::size_t> request(const Plan& plan, const Result& result) {
    return {plan.sweeps(Axis::threads) ? result.sweep_value.value_or(0) : plan.threads,
            plan.sweeps(Axis::streams) ? result.sweep_value.value_or(0) : plan.streams};
}

std::optional<Match> match(const Comparison& runs, std::size_t i, std::size_t j, bool same_use, bool same_request) {
    const Result& a = runs.a.results[i];
    const Result& b = runs.b.results[j];
    if (identity(runs.a.plan, a) != identity(runs.b.plan, b)) return std::nullopt;
    if (same_use && (a.threads != b.threads || a.streams != b.streams)) return std::nullopt;
    if (same_request && request(runs.a.plan, a) != request(runs.b.plan, b)) return std::nullopt;
    const std::optional<Summary> first = a.summary();
    const std::optional<Summary> second = b.summary();
    if (!first || !second) return std::nullopt;
    Match found{i, j, second->median / first->median};
    if (first->noise && second->noise) found.uncertainty = std::exp(1.96 * std::hypot(*first->noise, *second->noise));
    return found;
}

std::vector<std::size_t> all_positions(const Run& run) {
    std::vector<std::size_t> positions(run.results.size());
    std::iota(positions.begin(), positions.end(), 0);
    return positions;
}

}  // namespace

std::string_view Match::verdict() const {
    if (!uncertainty) return "unknown";
    return ratio > *uncertainty ? "faster" : ratio * *uncertainty < 1 ? "slower" : "unclear";
}

Comparison compare(Run a, Run b) {
    Comparison runs{std::move(a), std::move(b)};
    runs.only_a = all_positions(runs.a);
    runs.only_b = all_positions(runs.b);
    // The closest partners are taken first.
    for (const auto& [same_use, same_request] : {std::pair{true, true}, {true, false}, {false, true}}) {
        for (const std::size_t i : std::vector(runs.only_a)) {
            for (const std::size_t j : runs.only_b) {
                const std::optional<Match> found = match(runs, i, j, same_use, same_request);
                if (!found) continue;
                runs.matches.push_back(*found);
                std::erase(runs.only_a, found->in_a);
                std::erase(runs.only_b, found->in_b);
                break;
            }
        }
    }
    std::ranges::sort(runs.matches, {}, &Match::in_a);
    return runs;
}

}  // namespace quadlab::bench
