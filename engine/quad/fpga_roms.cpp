#include "engine/quad/fpga_roms.hpp"

#include "kernels/api/error.hpp"

namespace quadlab {
namespace {

/// A line for each address, with the highest bit first.
template <class BitAt>
std::string rom_text(std::size_t addresses, std::size_t width, const BitAt& bit_at) {
    std::string text;
    for (std::size_t address = 0; address < addresses; ++address, text += '\n') {
        for (std::size_t digit = divide_up(width, 4); digit-- > 0;) {
            Element value = 0;
            for (std::size_t bit = 4 * digit; bit < std::min(width, 4 * digit + 4); ++bit)
                value |= bit_at(address, bit) << (bit % 4);
            text += "0123456789abcdef"[value];
        }
    }
    return text;
}

}  // namespace

std::array<Rom, 3> fpga_roms(const System& system, std::size_t design) {
    const std::size_t n = system.shape.variables;
    if (system.shape.field != gf2 || system.shape.polynomials != 2 * n || n % 2 != 0 || n < 4 || n > 512)
        throw UsageError("the FPGA designs run QUAD(2,n,n), for an even n from 4 to 512");
    const std::size_t units = design * n;
    const std::size_t rounds = 2 / design;
    const std::size_t cycles = n / 2;
    const auto coefficient = [&](std::size_t round, std::size_t unit, std::size_t i, std::size_t j) {
        return system.coefficient(round * units + unit, Term::of(i, j).index());
    };
    // The last rotation makes every pair twice, and zeros mask the second ones.
    const auto alpha = [&](std::size_t address, std::size_t bit) -> Element {
        const std::size_t i = bit % n;
        const std::size_t distance = address % cycles + 1;
        return distance == cycles && i >= cycles ? 0 : coefficient(address / cycles, bit / n, i, (i + distance) % n);
    };
    // Over GF(2), a square is a linear term.
    const auto beta = [&](std::size_t address, std::size_t bit) {
        const std::size_t i = bit % 2 * cycles + address % cycles;
        return coefficient(address / cycles, bit / 2, i, n) ^ coefficient(address / cycles, bit / 2, i, i);
    };
    const auto gamma = [&](std::size_t round, std::size_t unit) { return coefficient(round, unit, n, n); };
    return {{{"alpha.hex", rom_text(rounds * cycles, units * n, alpha)},
             {"beta.hex", rom_text(rounds * cycles, 2 * units, beta)},
             {"gamma.hex", rom_text(rounds, units, gamma)}}};
}

}  // namespace quadlab
