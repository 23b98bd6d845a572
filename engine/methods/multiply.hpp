// Products for users who want the values rather than the speed.
#pragma once

#include "engine/methods/placement.hpp"

namespace quadlab {

struct Operands {
    std::vector<Element> a, b;
};

/// One pair of hex elements a line; blank lines are skipped. Throws an Error that names the line.
Operands parse_operands(Field field, std::string_view text);

/// A GPU method is checked against the reference first.
std::vector<Element> multiply(Field field, const Operands& operands, const Placement& placement,
                              const std::stop_token& stop = {});

}  // namespace quadlab
