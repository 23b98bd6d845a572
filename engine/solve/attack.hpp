// Recovering the state of a toy QUAD from its keystream.
#pragma once

#include "engine/platform/crypto.hpp"
#include "engine/quad/parameters.hpp"
#include "engine/solve/solver.hpp"

namespace quadlab::solve {

inline constexpr std::size_t predicted_bytes = 32;

struct AttackOptions {
    /// Empty to make one from a random key, which the attack never sees.
    std::optional<SecretBytes> keystream;
    /// Empty to choose.
    std::optional<std::size_t> guessed;
    /// 0 for every core that the process may use.
    std::size_t threads = 0;
    SolveProgress progress;
    /// Empty to choose.
    std::optional<Algorithm> algorithm;
};

struct Break {
    Parameters parameters;
    Strategy strategy;
    Effort effort;
    SecretBytes keystream;
    /// A starting state that gives that keystream, packed as a key.
    SecretBytes key;
    /// The bytes that follow, according to that state.
    SecretBytes prediction;
    /// Whether they really follow. Known only if the keystream was made here.
    std::optional<bool> confirmed;
};

/// Hex, in which blanks are ignored. Throws a UsageError.
SecretBytes parse_keystream(std::string text);

/// The least keystream that the attack takes.
std::size_t needed_keystream_bytes(const Parameters& parameters);

/// The attack guesses as little as it can within a second, so that algebra does the work. Past that it takes the
/// quickest way. Throws a UsageError with the predicted cost if the instance is too large.
Strategy plan_attack(const Parameters& parameters, const AttackOptions& options = {});

/// Throws an Error if no state gives the keystream.
Break attack(const Parameters& parameters, const AttackOptions& options, const std::stop_token& stop = {});

}  // namespace quadlab::solve
