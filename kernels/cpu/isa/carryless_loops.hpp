// CarrylessLoops for any register width.
//
// The files in this folder are compiled with extra instruction sets, and the linker may pick their copy of any inline
// function for the whole program. So everything in its headers is a member of a template over a type local to such a
// file, and calls nothing from the standard library but memcpy.
#pragma once

#include <cstring>

#include "kernels/cpu/carryless.hpp"

namespace quadlab::cpu {

/// Isa gives the vector types Quads and Words, and these operations within each 128-bit lane:
/// clmul<Selector>, low_quads (of two vectors, interleaved), and select_words<Selector>.
template <class Isa>
class CarrylessOn {
public:
    static constexpr CarrylessLoops loops(const char* name) {
        return {name, multiply, scale, pair_sum, winograd, spin, chains * quads / 2};
    }

private:
    using Quads = typename Isa::Quads;
    using Words = typename Isa::Words;
    static constexpr std::size_t quads = sizeof(Quads) / sizeof(std::uint64_t);
    static constexpr std::size_t unit = CarrylessLoops::unit;
    static constexpr std::size_t row_unit = CarrylessLoops::row_unit;
    /// Independent products, enough to hide the instruction's latency.
    static constexpr std::size_t chains = 12;

    static Quads load(const void* from) {
        Quads value;
        std::memcpy(&value, from, sizeof value);
        return value;
    }

    static void multiply(const Element* a, const Element* b, Element* products, std::size_t count) {
        for (std::size_t i = 0; i < count; i += 2 * quads) {
            const Quads x = load(a + i);
            const Quads y = load(b + i);
            const Quads even_x = x & 0xFFFFFFFF;
            const Quads even_y = y & 0xFFFFFFFF;
            const Quads odd_x = x >> 32;
            const Quads odd_y = y >> 32;
            const Quads first =
                Isa::low_quads(Isa::template clmul<0x00>(even_x, even_y), Isa::template clmul<0x00>(odd_x, odd_y));
            const Quads second =
                Isa::low_quads(Isa::template clmul<0x11>(even_x, even_y), Isa::template clmul<0x11>(odd_x, odd_y));
            const Words low = Isa::template select_words<0x88>(first, second);
            const Words high = Isa::template select_words<0xDD>(first, second);

            // Barrett's reduction modulo x^32 + x^22 + x^2 + x + 1, in shifts alone.
            // The quotient has a term high >> 31 too, which is zero for a product.
            const Words quotient = high ^ (high >> 10) ^ (high >> 20);
            const Words remainder = low ^ quotient ^ (quotient << 1) ^ (quotient << 2) ^ (quotient << 22);
            std::memcpy(products + i, &remainder, sizeof remainder);
        }
    }

    /// Reduces the 128-bit product in each lane. The remainder is the lane's low half.
    static Quads reduce(Ring64 ring, Quads wide) {
        const Quads quotient = wide ^ Isa::template clmul<0x01>(wide, Quads{} ^ ring.quotient_tail);
        return wide ^ Isa::template clmul<0x01>(quotient, Quads{} ^ ring.tail);
    }

    static void scale(Ring64 ring, const std::uint64_t* x, std::uint64_t factor, std::uint64_t* products,
                      std::size_t count) {
        const Quads factors = Quads{} ^ factor;
        for (std::size_t i = 0; i < count; i += quads) {
            const Quads values = load(x + i);
            const Quads scaled = Isa::low_quads(reduce(ring, Isa::template clmul<0x00>(values, factors)),
                                                reduce(ring, Isa::template clmul<0x01>(values, factors)));
            std::memcpy(products + i, &scaled, sizeof scaled);
        }
    }

    static std::uint64_t total(Ring64 ring, Quads wide) {
        const Quads reduced = reduce(ring, wide);
        std::uint64_t sum = 0;
        for (std::size_t lane = 0; lane < quads; lane += 2) sum ^= reduced[lane];
        return sum;
    }

    static std::uint64_t pair_sum(Ring64 ring, const std::uint64_t* b, std::size_t terms) {
        Quads wide{};
        for (std::size_t term = 0; term < terms; term += quads) {
            const Quads factors = load(b + term);
            wide ^= Isa::template clmul<0x01>(factors, factors);
        }
        return total(ring, wide);
    }

    static void winograd(Ring64 ring, const std::uint64_t* table, std::size_t rows, const std::uint64_t* b,
                         std::size_t terms, std::uint64_t* sums) {
        for (std::size_t first = 0; first < rows; first += row_unit) {
            Quads wide[row_unit] = {};  // NOLINT(modernize-avoid-c-arrays): std::array would export inline functions.
            for (std::size_t term = 0; term < terms; term += unit, table += row_unit * unit) {
                for (std::size_t part = 0; part < unit; part += quads) {
                    const Quads secret = load(b + term + part);
                    for (std::size_t row = 0; row < row_unit; ++row) {
                        const Quads factors = load(table + row * unit + part) ^ secret;
                        wide[row] ^= Isa::template clmul<0x01>(factors, factors);
                    }
                }
            }
            for (std::size_t row = 0; row < row_unit; ++row) sums[first + row] = total(ring, wide[row]);
        }
    }

    static std::uint64_t spin(std::uint64_t seed, std::size_t rounds) {
        const Quads factor = Quads{} ^ seed;
        Quads values[chains];  // NOLINT(modernize-avoid-c-arrays): as above.
        for (Quads& value : values) value = Quads{} ^ ++seed;
        for (std::size_t round = 0; round < rounds; ++round) {
#pragma GCC unroll 16
            for (Quads& value : values) value = Isa::template clmul<0x00>(value, factor);
        }
        for (const Quads& value : values) seed ^= value[0];
        return seed;
    }
};

}  // namespace quadlab::cpu
