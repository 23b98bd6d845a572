// Two ways to multiply columns of packed public coefficients by secret variables, and to add up the products.
//
// The field's elements have 1, 4 or 8 bits. A product turns each variable into its factors once a step, and then sums
// strips: column c of a strip is multiplied by variable first_map + c.
#pragma once

#include <cstring>

#include "kernels/api/secret.hpp"
#include "kernels/cpu/byte_maps.hpp"
#include "kernels/cpu/simd.hpp"
#include "kernels/field/bitslice.hpp"

namespace quadlab::cpu {

/// Each bit of a variable masks the column. Horner's rule then joins a strip's sums for the different bits.
template <std::size_t Bits>
class MaskProduct {
public:
    static constexpr std::size_t strip_bytes = Bits == 1 ? 2 * line_bytes : line_bytes;
    /// A mask for each bit of each variable.
    using Factors = SecretVector<std::array<Word, Bits>>;

    MaskProduct(const Device& device, Field field) : simd_(device), field_(field) {}

    std::string_view name() const { return simd_.name(); }
    static Demand demand_per_byte() { return {Resource::logic, 8 * Bits}; }
    static Factors allocate(std::size_t variables) { return Factors(variables); }

    void prepare(std::span<const Word> x, Factors& masks) const {
        simd_.run([&] {
            Word* const first = masks.front().data();
            for (std::size_t word = 0; word * word_bits < masks.size() * Bits; ++word) {
                const std::size_t count = std::min(word_bits, masks.size() * Bits - word * word_bits);
                const Word bits = x[word];
                for (Word bit = 0; bit < count; ++bit) first[word * word_bits + bit] = spread(bits >> bit);
            }
        });
    }

    void sum_strips(const Strips& strips, const Factors& masks, std::uint8_t* sums) const {
        // A plane of a column has a sum for each bit, and eight sums fit in registers.
        if constexpr (Bits == 1) {
            if (strips.width == strip_bytes) return sum_all<4>(strips, masks, sums);
        }
        sum_all<Bits == 8 ? 1 : 2>(strips, masks, sums);
    }

private:
    template <std::size_t Width>
    void sum_all(const Strips& strips, const Factors& masks, std::uint8_t* sums) const {
        simd_.run([&] {
            for (const Strip& strip : std::span(strips.list, strips.count)) {
                for (std::size_t part = 0; part < strips.width; part += Width * sizeof(Plane)) {
                    sum_part<Width>(strips.bytes + strip.source + part, strips.stride,
                                    {&masks[strip.first_map], strip.columns},
                                    sums + strip.target * strips.width + part);
                }
            }
        });
    }

    /// Sums `Width` planes of each column.
    template <std::size_t Width>
    void sum_part(const std::uint8_t* column, std::size_t stride, std::span<const std::array<Word, Bits>> masks,
                  std::uint8_t* sum) const {
        std::array<std::array<Plane, Bits>, Width> by_bit{};
        for (const std::array<Word, Bits>& variable : masks) {
            QUADLAB_UNROLL
            for (std::size_t i = 0; i < Width; ++i) {
                const Plane coefficients = Plane::load(column + i * sizeof(Plane));
                QUADLAB_UNROLL
                for (std::size_t bit = 0; bit < Bits; ++bit) by_bit[i][bit] ^= coefficients & variable[bit];
            }
            column += stride;
        }
        QUADLAB_UNROLL
        for (std::size_t i = 0; i < Width; ++i) {
            Plane total = by_bit[i][Bits - 1];
            QUADLAB_UNROLL
            for (std::size_t bit = 1; bit < Bits; ++bit) total = each_times_x(total) ^ by_bit[i][Bits - 1 - bit];
            total.store(sum + i * sizeof(Plane));
        }
    }

    Plane each_times_x(const Plane& elements) const {
        constexpr Word ones = (Word{1} << Bits) - 1;
        constexpr Word lowest_bits = ~Word{0} / ones;
        const Plane carries = (elements >> (Bits - 1)) & lowest_bits;
        const Plane carrying{(carries.v << Bits) - carries.v};
        const Word taps = (static_cast<Word>(field_.modulus) & ones) * lowest_bits;
        return ((elements << 1) & ~lowest_bits) ^ (carrying & taps);
    }

    Simd simd_;
    Field field_;
};

/// Multiplying a byte of elements by a variable is a byte map.
template <std::size_t Bits>
class ByteMapProduct {
public:
    static constexpr std::size_t strip_bytes = 2 * line_bytes;

    struct Factors {
        SecretVector<std::uint64_t> images;
        SecretVector<Plane> maps;
    };

    ByteMapProduct(const Device& device, Field field) : loops_(byte_map_loops(device.features)), simd_(device) {
        for (std::size_t bit = 0; bit < Bits; ++bit) {
            for (std::size_t place = 0; place < 8; ++place) {
                const std::uint64_t image = product(field, Element{1} << bit, Element{1} << (place % Bits));
                images_of_bit_[bit] |= image << (8 * place + place / Bits * Bits);
            }
        }
    }

    std::string_view name() const { return loops_.name; }
    Demand demand_per_byte() const { return loops_.demand_per_byte; }

    Factors allocate(std::size_t variables) const {
        const std::size_t padded = round_up(variables, per_word);
        return {SecretVector<std::uint64_t>(padded), SecretVector<Plane>(padded * loops_.map_bytes / sizeof(Plane))};
    }

    /// The images are linear in the variable.
    void prepare(std::span<const Word> x, Factors& factors) const {
        using Quads = std::uint64_t __attribute__((vector_size(32)));
        simd_.run([&] {
            for (std::size_t first = 0; first < factors.images.size(); first += 4) {
                const Word word = x[first / per_word] >> (first % per_word * Bits);
                const Quads variables{word, word >> Bits, word >> (2 * Bits), word >> (3 * Bits)};
                Quads images{};
                QUADLAB_UNROLL
                for (std::size_t bit = 0; bit < Bits; ++bit) images ^= -((variables >> bit) & 1) & images_of_bit_[bit];
                std::memcpy(&factors.images[first], &images, sizeof images);
            }
        });
        loops_.prepare(bytes_of(factors.images.data()), factors.images.size(), bytes_of(factors.maps.data()));
    }

    void sum_strips(const Strips& strips, const Factors& factors, std::uint8_t* sums) const {
        loops_.sum_strips(strips, bytes_of(factors.maps.data()), 1, sums);
    }

private:
    static constexpr std::size_t per_word = word_bits / Bits;

    ByteMapLoops loops_;
    Simd simd_;
    std::array<std::uint64_t, Bits> images_of_bit_{};
};

}  // namespace quadlab::cpu
