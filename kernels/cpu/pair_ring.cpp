#include "kernels/cpu/pair_ring.hpp"

#include "kernels/field/linear_span.hpp"

namespace quadlab::cpu {
namespace {

/// (x^i, x^-i), the pair that the polynomial x^i stands for.
std::uint64_t pair_of_power(std::size_t i) {
    return power(gf2_32, 2, i) | std::uint64_t{power(gf2_32, 2, gf2_32.ones() - i)} << 32;
}

/// The low 64 bits of x^128 / (x^64 + tail), by long division.
std::uint64_t barrett_quotient(std::uint64_t tail) {
    std::uint64_t quotient = 0;
    std::uint64_t remainder = tail;
    for (int i = 0; i < 64; ++i) {
        const std::uint64_t leading = remainder >> 63;
        quotient = quotient << 1 | leading;
        remainder = (remainder << 1) ^ (spread(leading) & tail);
    }
    return quotient;
}

}  // namespace

const PairRing& PairRing::instance() {
    static const PairRing ring;
    return ring;
}

PairRing::PairRing() {
    LinearSpan<64, 64> pairs;
    for (std::size_t i = 0; i < 64; ++i) {
        pair_images_[i] = pair_of_power(i);
        pairs.add(pair_images_[i]);
    }
    // x^64 = tail in the ring.
    ring_.tail = pairs.express(pair_of_power(64)).to_ullong();
    ring_.quotient_tail = barrett_quotient(ring_.tail);

    for (std::size_t bit = 0; bit < 64; ++bit) {
        const std::uint64_t image = pairs.express(std::uint64_t{1} << bit).to_ullong();
        twin_images_[bit % 32] ^= image;
        auto& table = byte_images_[bit / 8];
        const std::size_t filled = std::size_t{1} << (bit % 8);
        for (std::size_t byte = 0; byte < filled; ++byte) table[filled + byte] = table[byte] ^ image;
    }
}

}  // namespace quadlab::cpu
