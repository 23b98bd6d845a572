// What known attacks cost against a set of QUAD parameters.
#pragma once

#include <vector>

#include "engine/quad/parameters.hpp"
#include "engine/security/xl.hpp"

namespace quadlab::security {

inline constexpr Limits estimate_limits{512, 1024};

/// Costs are in bits: log2 of the number of operations. An empty one is unknown or does not apply.
struct Estimate {
    Parameters parameters;

    /// XL on the equations that keystream gives.
    std::optional<XlCost> xl;
    std::optional<XlCost> xl_with_guessing;
    /// The time-memory-data trade-off on the state.
    double generic = 0;

    /// The problem that the security proof reduces to. It is no attack on the keystream.
    std::optional<XlCost> underlying_mq;
    /// Tanaka, Yasuda and Sakurai's figure, which counts GPU cycles. GF(2^32) only.
    std::optional<double> paper;
    /// With term reduction by c, the estimate for n - c variables. Every other figure ignores the reduction.
    std::optional<double> fewer_variables;

    /// The cheapest modelled attack on the cipher: an upper bound on its security.
    double bits = 0;
    std::string attack;
};

Estimate estimate(const Parameters& parameters);

/// One figure of an estimate, in the words that the window and the CLI both show.
struct Figure {
    std::string name;
    std::optional<double> bits;
    std::string detail;
    bool attacks_cipher = false;
};

std::vector<Figure> figures(const Estimate& estimate);

/// What the estimate does not say.
std::string caveat(const Estimate& estimate);

}  // namespace quadlab::security
