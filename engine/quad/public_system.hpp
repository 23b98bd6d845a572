// QUAD's three public systems. They are expanded from a label, so anyone can check that nobody chose them.
#pragma once

#include "engine/quad/parameters.hpp"

namespace quadlab {

/// S makes the keystream. S0 and S1 absorb the IV's bits, and keep all their terms.
enum class SystemName : std::uint8_t { s, s0, s1 };

System public_system(const Parameters& parameters, SystemName name);

/// A system of the shape of S, with coefficients from the operating system, as Hamlet and Brocato use.
System random_system(const Parameters& parameters);

}  // namespace quadlab
