#include "kernels/cpu/coefficient_planes.hpp"

namespace quadlab::cpu {

CoefficientPlanes::CoefficientPlanes(const Device& device, const System& system, const PointArithmetic& arithmetic)
    : simd_(device),
      system_(system),
      arithmetic_(arithmetic),
      count_(divide_up(system.shape.terms(), Plane::lanes)),
      stride_(count_ + 2),
      elements_(count_ * system.shape.field.bits),
      planes_(arithmetic.planes() * stride_) {}

template <std::size_t Bits>
void CoefficientPlanes::slice(std::size_t polynomial) {
    constexpr std::size_t per_word = word_bits / Bits;
    for (std::size_t i = 0; i < count_; ++i) {
        // Row t of the tile holds terms t, t + 32, ... in its words.
        std::array<Plane, Bits == 1 ? 1 : word_bits> tile;
        for (std::size_t term = 0; term < Plane::lanes; term += per_word) {
            const Word packed = system_.coefficient_bits(polynomial, i * Plane::lanes + term);
            for (std::size_t t = 0; t < std::min(per_word, tile.size()); ++t)
                tile[term % word_bits + t].v[term / word_bits] = packed >> (t * Bits);
        }
        transpose(tile);
        std::copy_n(tile.begin(), Bits, &elements_[i * Bits]);
    }
}

void CoefficientPlanes::load(std::size_t polynomial) {
    const Field field = system_.shape.field;
    with_fixed_ring(field, [&]<class F>(F) { simd_.run([&] { slice<F::bits>(polynomial); }); });
    arithmetic_.enter(elements_.data(), count_, {planes_.data(), stride_});
}

}  // namespace quadlab::cpu
