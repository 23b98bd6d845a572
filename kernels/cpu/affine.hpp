// The inner loop that uses GFNI, whose affine instruction multiplies every byte of a register by an 8 x 8 bit matrix.
#pragma once

#include <cstddef>

#include "kernels/api/device.hpp"

namespace quadlab::cpu {

/// A band is 256 bytes, one for each stream. A byte holds eight terms of the secret, or eight rows of the sums.
struct AffineLoops {
    static constexpr std::size_t band_bytes = 256;
    static constexpr std::size_t secret_bands = 16;

    const char* name;

    /// Adds to band s of the sums the sum over g of matrices[s][g] times band g of the secret. A matrix is 8 bytes, its
    /// last row first. The secret's bands lie `stride` bytes apart.
    void (*accumulate)(const std::uint8_t* matrices, const std::byte* secret, std::size_t stride, std::byte* sums,
                       std::size_t sum_bands);

    /// Forms `rounds` times `spin_products` products of two bits from `seed`, and does nothing else.
    std::uint64_t (*spin)(std::uint64_t seed, std::size_t rounds);
    std::size_t spin_products;
};

/// The widest loops that the features allow, which include `gfni`.
const AffineLoops& affine_loops(CpuFeatures features);

}  // namespace quadlab::cpu
