// Does term reduction weaken QUAD? Attacks on toys with and without it, and what they show.
#pragma once

#include <stop_token>
#include <vector>

#include "engine/quad/parameters.hpp"

namespace quadlab::solve {

/// One attack, on the keystream of a random key.
struct ToyAttack {
    Parameters toy;
    /// The attack recovered the state, and predicted the keystream that follows.
    bool broken = false;
    std::size_t degree = 0;
    /// For each guess, since the number of guesses is luck.
    std::uint64_t multiplications = 0;
};

/// Each size comes first without reduction, and then with more and more of it.
std::vector<Parameters> reduced_toys();

ToyAttack attack_toy(const Parameters& toy, const std::stop_token& stop);

/// All attacks on one toy.
struct ToySummary {
    Parameters toy;
    std::size_t attacks = 0;
    std::size_t broken = 0;
    /// The medians of the attacks that broke it.
    std::size_t degree = 0;
    std::uint64_t multiplications = 0;
    /// The multiplications over those of the same size without reduction. Zero if either was never broken.
    double relative_work = 0;
};

/// In the order of reduced_toys(), without those that have had no attack.
std::vector<ToySummary> summarise_toys(const std::vector<ToyAttack>& attacks);

/// What was seen, and how little it proves.
std::string describe_toys(const std::vector<ToySummary>& summaries);

}  // namespace quadlab::solve
