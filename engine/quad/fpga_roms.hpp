// The coefficient memories of kernels/fpga/quad_core.v, as $readmemh reads them.
#pragma once

#include <array>
#include <string>

#include "kernels/api/system.hpp"

namespace quadlab {

struct Rom {
    std::string_view file;
    std::string text;
};

/// Design 1 has n units, and design 2 has 2n. Throws a UsageError unless the system has 2n polynomials over GF(2), for
/// an even n from 4 to 512.
std::array<Rom, 3> fpga_roms(const System& system, std::size_t design);

}  // namespace quadlab
