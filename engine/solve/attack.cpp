#include "engine/solve/attack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

#include "engine/quad/cipher.hpp"
#include "engine/security/estimate.hpp"
#include "engine/text/parse.hpp"
#include "engine/text/units.hpp"

namespace quadlab::solve {
namespace {

using security::Equations;
using systems::Point;

/// Keystream from any starting state, for several threads.
class Oracle {
public:
    explicit Oracle(const Parameters& parameters) : cipher_(parameters) {}

    SecretBytes keystream(Bytes key, std::size_t bytes) {
        const std::scoped_lock lock(mutex_);
        SecretBytes out(bytes);
        cipher_.open({key}, choose({WorkloadKind::quad, cipher_.parameters().field, 1}, {.device = {DeviceKind::cpu}}))
            .read(out);
        return out;
    }

private:
    std::mutex mutex_;
    Cipher cipher_;
};

SecretBytes as_key(const Parameters& parameters, const Point& state) {
    std::vector<Word> words(parameters.shape().state_words());
    pack(parameters.field, state, words);
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(words.data());
    return {bytes, bytes + parameters.key_bytes()};
}

SecretBytes random_key(const Parameters& parameters) {
    Point state(parameters.n);
    crypto::fill_random({reinterpret_cast<std::uint8_t*>(state.data()), sizeof(Element) * state.size()});
    for (Element& element : state) element &= parameters.field.ones();
    return as_key(parameters, state);
}

std::vector<Point> outputs_of_steps(const Parameters& parameters, Bytes keystream) {
    std::vector<Word> words(divide_up(keystream.size(), sizeof(Word)));
    std::memcpy(words.data(), keystream.data(), keystream.size());
    std::vector<Point> outputs(security::keystream_equations(parameters).size(), Point(parameters.r));
    std::size_t index = 0;
    for (Point& output : outputs) {
        for (Element& element : output) element = read_element(parameters.field, words, index++);
    }
    return outputs;
}

/// Gives the figures for the guesses that were asked for, or else for the estimator's best.
[[noreturn]] void refuse_attack(const Parameters& parameters, std::span<const Strategy> list,
                                const Allowance& allowance, std::optional<std::size_t> asked) {
    const std::size_t guessed =
        asked.value_or(security::estimate(parameters).xl_with_guessing.value_or(security::XlCost{}).guessed);
    std::string cost = "XL has no solving degree";
    if (const auto size =
            xl_sizes(parameters.field.order(), parameters.n - guessed, security::keystream_equations(parameters))
                .back()) {
        const double bits = size->bits + static_cast<double>(guessed * parameters.field.bits);
        const std::string columns = size->column_bits < 30 ? fmt::format("{:.0f}", std::exp2(size->column_bits))
                                                           : fmt::format("2^{:.1f}", size->column_bits);
        cost = fmt::format("XL is predicted to need 2^{:.1f} multiplications and {} columns", bits, columns);
    }
    throw UsageError(fmt::format(
        "{} is too large to attack: with {} guessed, {}; {}{}", describe(parameters), guessed, cost,
        why_refused(list, allowance),
        parameters.reduce == 0 ? "" : ". The prediction ignores term reduction, which may make it far easier"));
}

}  // namespace

SecretBytes parse_keystream(std::string text) {
    std::erase_if(text, [](char c) { return trim({&c, 1}).empty(); });
    if (std::optional<SecretBytes> bytes = parse_hex(text)) return std::move(*bytes);
    throw UsageError("the keystream must be pairs of hex digits");
}

std::size_t needed_keystream_bytes(const Parameters& parameters) {
    return divide_up(security::keystream_equations(parameters).size() * parameters.shape().output_bits(), 8);
}

Strategy plan_attack(const Parameters& parameters, const AttackOptions& options) {
    constexpr double quick_seconds = 1;
    require_within(parameters, security::estimate_limits);
    require_suitable(options.algorithm, {parameters.field});
    if (options.guessed >= parameters.n)
        throw UsageError(fmt::format("at most {} of the {} variables can be guessed", parameters.n - 1, parameters.n));
    if (options.guessed && options.algorithm == Algorithm::gray)
        throw UsageError("exhaustive search chooses by itself how many variables to guess");
    std::vector<Strategy> list =
        strategies({parameters.field}, parameters.n, security::keystream_equations(parameters));
    for (Strategy& strategy : list) {
        // Only one state is right, so no variable is spare. The Gray code meets a state for each set of spare values.
        const double all = std::pow(static_cast<double>(parameters.field.order()), strategy.guessed);
        const double spare = all / std::exchange(strategy.guesses, all);
        strategy.seconds = spare * (strategy.seconds + (spare > 1 ? 2e-5 : 0));
    }
    if (options.guessed) {
        std::erase_if(list, [&](const Strategy& each) {
            return each.guessed != options.guessed || each.algorithm == Algorithm::gray;
        });
    }
    const Allowance allowance = Allowance::here(options.algorithm, options.threads);
    const std::optional<Strategy> best = quickest(list, allowance);
    if (!best) refuse_attack(parameters, list, allowance, options.guessed);
    const auto first_quick = std::ranges::find_if(
        list, [&](const Strategy& each) { return allowance.admits(each) && each.seconds <= quick_seconds; });
    if (first_quick == list.end()) return *best;
    std::erase_if(list, [guessed = first_quick->guessed](const Strategy& each) { return each.guessed != guessed; });
    return quickest(list, allowance).value_or(*best);
}

Break attack(const Parameters& parameters, const AttackOptions& options, const std::stop_token& stop) {
    Break result{parameters, plan_attack(parameters, options)};
    const std::size_t needed = needed_keystream_bytes(parameters);
    Oracle oracle(parameters);
    SecretBytes truth;
    if (options.keystream) {
        result.keystream = *options.keystream;
    } else {
        // Sixteen bytes beyond the equations single out the right state among those that satisfy them.
        truth = oracle.keystream(random_key(parameters), needed + 16 + predicted_bytes);
        result.keystream.assign(truth.begin(), truth.end() - predicted_bytes);
    }
    const SecretBytes& seen = result.keystream;
    if (seen.size() < needed) {
        throw UsageError(fmt::format("the attack on {} needs at least {} of keystream, and got {}",
                                     describe(parameters), format_count(needed, "byte"), seen.size()));
    }

    const systems::MqSystem system = systems::as_mq_system(public_system(parameters, SystemName::s));
    const Problem problem{system, parameters.n, outputs_of_steps(parameters, seen), [&](const Point& state) {
                              return oracle.keystream(as_key(parameters, state), seen.size()) == seen;
                          }};
    const Outcome outcome =
        solve(problem, result.strategy, Allowance::here(options.algorithm, options.threads), options.progress, stop);
    if (!outcome.solution) {
        throw Error(fmt::format(
            "{} state of {} {}gives this keystream: check the parameters, and that it starts at the start of a step",
            outcome.exhaustive ? "no" : "the attack found no", describe(parameters),
            outcome.exhaustive ? "" : "that "));
    }
    result.effort = outcome.effort;
    result.key = as_key(parameters, *outcome.solution);
    const SecretBytes longer = oracle.keystream(result.key, seen.size() + predicted_bytes);
    result.prediction.assign(longer.end() - predicted_bytes, longer.end());
    if (!options.keystream) result.confirmed = longer == truth;
    return result;
}

}  // namespace quadlab::solve
