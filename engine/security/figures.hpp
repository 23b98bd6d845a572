// Costs in the words that the window and the CLI both show. Each names its attack, its unit and its source.
#pragma once

#include "engine/security/estimate.hpp"
#include "engine/systems/mq_system.hpp"

namespace quadlab::security {

struct Figure {
    enum Group : std::uint8_t { cipher, quantum, comparison, system };

    Group group = cipher;
    std::string name;
    std::optional<double> bits;
    /// What is counted; without `bits`, why there are none.
    std::string detail;
    std::string source;
    /// A summary may leave it out.
    bool minor = false;
};

inline constexpr std::string_view proofs_caveat =
    "QUAD's proofs lose too much to make any of these sizes provably secure.";

std::string_view heading(Figure::Group group);

/// In the order of their groups.
std::vector<Figure> figures(const Estimate& estimate);

/// What solving a random system of this one's size costs. Empty past the estimator's limits.
std::vector<Figure> figures(const systems::MqSystem& system);

/// What the estimate does not say.
std::string caveat(const Estimate& estimate);

/// What a system's figures do not say, or why there are none.
std::string caveat(const systems::MqSystem& system);

}  // namespace quadlab::security
