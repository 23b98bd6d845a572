// One polynomial's coefficients as bit strings along the terms: a string for each plane of their values.
#pragma once

#include <vector>

#include "kernels/cpu/point_arithmetic.hpp"

namespace quadlab::cpu {

/// The many-stream methods cut their tables from it. The system and the arithmetic must outlive it.
class CoefficientPlanes {
public:
    CoefficientPlanes(const Device& device, const System& system, const PointArithmetic& arithmetic);

    void load(std::size_t polynomial);

    /// The bits from `term` on: 64 if that is a multiple of 8, and at least 57. The 256 past the last term are zero.
    std::uint64_t bits(std::size_t plane, std::size_t term) const {
        std::uint64_t window = 0;
        std::memcpy(&window, bytes_of(&planes_[plane * stride_]) + term / 8, sizeof window);
        return window >> (term % 8);
    }

private:
    template <std::size_t Bits>
    void slice(std::size_t polynomial);

    Simd simd_;
    const System& system_;
    const PointArithmetic& arithmetic_;
    /// The planes that hold terms, and those from one string to the next.
    std::size_t count_;
    std::size_t stride_;
    std::vector<Plane> elements_;
    std::vector<Plane> planes_;
};

}  // namespace quadlab::cpu
