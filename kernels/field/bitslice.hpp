// Bitsliced arithmetic, shared by the CPU and the GPU. Plane b holds bit b of many elements, one in each bit position.
// A plane is a Word or a SIMD vector of Words.
#pragma once

#include <array>

#include "kernels/field/packing.hpp"

// Unrolling turns array indices into register names.
#if defined(__CUDA_ARCH__) && __CUDACC_VER_MAJOR__ == 12 && __CUDACC_VER_MINOR__ < 4
// These versions fail on a pragma without a count in a constexpr function. No loop is as long as this count.
#define QUADLAB_UNROLL _Pragma("unroll 256")
#define QUADLAB_UNROLL_ON_GPU _Pragma("unroll 256")
#elif defined(__CUDA_ARCH__)
#define QUADLAB_UNROLL _Pragma("unroll")
#define QUADLAB_UNROLL_ON_GPU _Pragma("unroll")
#elif defined(__CUDACC__) || defined(QUADLAB_NO_UNROLLING)
#define QUADLAB_UNROLL
#define QUADLAB_UNROLL_ON_GPU
#else
#define QUADLAB_UNROLL _Pragma("GCC unroll 64")
#define QUADLAB_UNROLL_ON_GPU
#endif

namespace quadlab {

/// In every 2 * half bits, swaps the high half of `low` with the low half of `high`.
template <class Plane>
constexpr void swap_halves(Plane& low, Plane& high, std::size_t half) {
    const Word low_halves = ~Word{0} / ((Word{1} << half) + 1);  // 0x55555555, 0x33333333, ...
#if defined(__CUDA_ARCH__)
    // A GPU moves bytes, or selects bits, in one instruction. The compiler finds neither.
    const Word a = low;
    const Word b = high;
    if (half >= 8) {
        asm("prmt.b32 %0, %1, %2, %3;" : "=r"(low) : "r"(a), "r"(b), "r"(half == 8 ? 0x6240 : 0x5410));
        asm("prmt.b32 %0, %1, %2, %3;" : "=r"(high) : "r"(a), "r"(b), "r"(half == 8 ? 0x7351 : 0x7632));
    } else {
        asm("lop3.b32 %0, %1, %2, %3, 0xCA;" : "=r"(low) : "r"(low_halves), "r"(a), "r"(b << half));
        asm("lop3.b32 %0, %1, %2, %3, 0xCA;" : "=r"(high) : "r"(low_halves), "r"(a >> half), "r"(b));
    }
#else
    const Plane swapped = ((low >> half) ^ high) & low_halves;
    high ^= swapped;
    low ^= swapped << half;
#endif
}

/// Transposes an N x N bit matrix in every N bits of the planes. With 32, it slices elements into planes, and back.
template <class Plane, std::size_t N>
constexpr void transpose(std::array<Plane, N>& rows) {
    static_assert(std::has_single_bit(N) && N <= word_bits);
    constexpr std::size_t levels = std::countr_zero(N);
    QUADLAB_UNROLL
    for (std::size_t level = 0; level != levels; ++level) {
        const std::size_t half = std::size_t{1} << level;
        QUADLAB_UNROLL
        for (std::size_t i = 0; i < N; ++i) {
            if ((i & half) == 0) swap_halves(rows[i], rows[i | half], half);
        }
    }
}

/// Each byte times x, over GF(2^8).
template <class Words>
constexpr Words bytes_times_x(const Words& bytes) {
    const Words carries = (bytes >> 7) & Word{0x01010101};
    const Words low_taps = carries ^ (carries << 1);
    return ((bytes & Word{0x7F7F7F7F}) << 1) ^ low_taps ^ (low_taps << 3);
}

/// The bit planes of 32 elements of the FixedField F.
template <class F>
constexpr std::array<Word, F::bits> slice_elements(const std::array<Element, word_bits>& elements) {
    std::array<Word, F::bits> planes{};
    QUADLAB_UNROLL
    for (std::size_t i = 0; i < word_bits; ++i) planes[i % F::bits] |= elements[i] << (i - i % F::bits);
    transpose(planes);
    return planes;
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
