// The inner loops that use the CPU's carry-less multiplication, with one copy for each register width.
#pragma once

#include "kernels/api/device.hpp"
#include "kernels/field/field.hpp"

namespace quadlab::cpu {

/// GF(2)[x] modulo x^64 + tail. Barrett's method reduces with x^128 / modulus = x^64 + quotient_tail.
struct Ring64 {
    std::uint64_t tail;
    std::uint64_t quotient_tail;
};

struct CarrylessLoops {
    /// Ring arrays are handled in multiples of `unit` entries, and rows in multiples of `row_unit`.
    static constexpr std::size_t unit = 8;
    static constexpr std::size_t row_unit = 4;

    const char* name;

    /// products[i] = a[i] b[i] in GF(2^32). The count is a multiple of 16.
    void (*multiply)(const Element* a, const Element* b, Element* products, std::size_t count);

    /// products[i] = x[i] * factor in the ring. Reads and writes up to the next multiple of `unit`.
    void (*scale)(Ring64 ring, const std::uint64_t* x, std::uint64_t factor, std::uint64_t* products,
                  std::size_t count);

    /// The sum over even t of b[t] b[t + 1] in the ring.
    std::uint64_t (*pair_sum)(Ring64 ring, const std::uint64_t* b, std::size_t terms);

    /// sums[row] = the sum over even t of (a[row][t + 1] + b[t]) (a[row][t] + b[t + 1]) in the ring.
    /// The table holds tiles of `row_unit` rows by `unit` terms, as winograd_position() says.
    void (*winograd)(Ring64 ring, const std::uint64_t* table, std::size_t rows, const std::uint64_t* b,
                     std::size_t terms, std::uint64_t* sums);

    /// Forms `rounds` times `spin_products` products from `seed`, and does nothing else.
    std::uint64_t (*spin)(std::uint64_t seed, std::size_t rounds);
    std::size_t spin_products;
};

constexpr std::size_t winograd_position(std::size_t row, std::size_t term, std::size_t terms) {
    constexpr std::size_t unit = CarrylessLoops::unit;
    constexpr std::size_t rows = CarrylessLoops::row_unit;
    return (row / rows * terms + term / unit * unit) * rows + row % rows * unit + ((term % unit) ^ 1);
}

/// The widest loops that the features allow, which include `carryless`.
const CarrylessLoops& carryless_loops(CpuFeatures features);

}  // namespace quadlab::cpu
