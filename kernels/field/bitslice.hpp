// Bitsliced arithmetic, shared by the CPU and the GPU. Plane b holds bit b of many elements, one in each bit position.
// A plane is a Word or a SIMD vector of Words.
#pragma once

#include <array>

#include "kernels/field/packing.hpp"

// Unrolling turns array indices into register names.
#if defined(__CUDA_ARCH__)
#define QUADLAB_UNROLL _Pragma("unroll")
#define QUADLAB_UNROLL_ON_GPU _Pragma("unroll")
#elif defined(__CUDACC__)
#define QUADLAB_UNROLL
#define QUADLAB_UNROLL_ON_GPU
#else
#define QUADLAB_UNROLL _Pragma("GCC unroll 64")
#define QUADLAB_UNROLL_ON_GPU
#endif

namespace quadlab {

/// Transposes a 32 x 32 bit matrix in each Word of a plane: it slices elements into planes, and back.
template <class Plane>
constexpr void transpose(std::array<Plane, word_bits>& rows) {
    QUADLAB_UNROLL
    for (std::size_t level = 0; level < 5; ++level) {
        const std::size_t half = std::size_t{1} << level;
        const Word low_halves = ~Word{0} / ((Word{1} << half) + 1);  // 0x55555555, 0x33333333, ...
        QUADLAB_UNROLL
        for (std::size_t i = 0; i < word_bits; ++i) {
            if ((i & half) != 0) continue;
            const Plane swapped = ((rows[i] >> half) ^ rows[i | half]) & low_halves;
            rows[i | half] ^= swapped;
            rows[i] ^= swapped << half;
        }
    }
}

/// The schoolbook product of two polynomials: N^2 ANDs. Eight planes of `a` at a time stay in registers.
template <class Plane, std::size_t N>
constexpr std::array<Plane, 2 * N - 1> schoolbook(const std::array<Plane, N>& a, const std::array<Plane, N>& b) {
    constexpr std::size_t tile = N % 8 == 0 ? 8 : N;
    std::array<Plane, 2 * N - 1> wide{};
    QUADLAB_UNROLL
    for (std::size_t first = 0; first < N; first += tile) {
        QUADLAB_UNROLL
        for (std::size_t degree = 0; degree < N + tile - 1; ++degree) {
            Plane sum = wide[first + degree];
            QUADLAB_UNROLL
            for (std::size_t i = 0; i < tile; ++i) {
                if (i <= degree && degree - i < N) sum ^= a[first + i] & b[degree - i];
            }
            wide[first + degree] = sum;
        }
    }
    return wide;
}

/// The same product from three of half the length: (a0 + a1)(b0 + b1) - a0 b0 - a1 b1 is the middle part.
template <class Plane, std::size_t N>
constexpr std::array<Plane, 2 * N - 1> karatsuba(const std::array<Plane, N>& a, const std::array<Plane, N>& b) {
    if constexpr (N <= 8) {
        return schoolbook(a, b);
    } else {
        constexpr std::size_t half = N / 2;
        std::array<std::array<Plane, half>, 3> x;
        std::array<std::array<Plane, half>, 3> y;
        QUADLAB_UNROLL
        for (std::size_t i = 0; i < half; ++i) {
            x[0][i] = a[i], x[1][i] = a[i] ^ a[half + i], x[2][i] = a[half + i];
            y[0][i] = b[i], y[1][i] = b[i] ^ b[half + i], y[2][i] = b[half + i];
        }
        const auto low = karatsuba(x[0], y[0]);
        const auto mixed = karatsuba(x[1], y[1]);
        const auto high = karatsuba(x[2], y[2]);
        std::array<Plane, 2 * N - 1> wide{};
        QUADLAB_UNROLL
        for (std::size_t i = 0; i < N - 1; ++i) {
            wide[i] ^= low[i];
            wide[half + i] ^= low[i] ^ mixed[i] ^ high[i];
            wide[N + i] ^= high[i];
        }
        return wide;
    }
}

/// The remainder of a product, modulo the modulus of the FixedField F.
template <class F, class Plane>
constexpr std::array<Plane, F::bits> reduce(std::array<Plane, 2 * F::bits - 1> wide) {
    QUADLAB_UNROLL
    for (std::size_t done = 1; done < F::bits; ++done) {
        const std::size_t degree = 2 * F::bits - 1 - done;
        QUADLAB_UNROLL
        for (std::size_t tap = 0; tap < F::bits; ++tap) {
            if (((F::modulus >> tap) & 1) != 0) wide[degree - F::bits + tap] ^= wide[degree];
        }
    }
    std::array<Plane, F::bits> remainder;
    QUADLAB_UNROLL
    for (std::size_t i = 0; i < F::bits; ++i) remainder[i] = wide[i];
    return remainder;
}

}  // namespace quadlab
