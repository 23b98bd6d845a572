// Memory for keys, states and keystream.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <vector>

namespace quadlab {

/// Zeroes memory before it goes back to the heap.
template <class T>
struct WipingAllocator {
    using value_type = T;

    WipingAllocator() = default;
    template <class Other>
    explicit WipingAllocator(const WipingAllocator<Other>& /*other*/) {}

    /// Vectors of SIMD words start on a cache line, so that no 512-bit load spans two lines.
    static constexpr std::align_val_t alignment{alignof(T) >= 32 ? 64 : alignof(std::max_align_t)};

    T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), alignment)); }

    void deallocate(T* data, std::size_t count) {
        std::memset(static_cast<void*>(data), 0, count * sizeof(T));
        asm volatile("" : : "r"(data) : "memory");  // Or the compiler would drop the memset as a dead store.
        ::operator delete(data, alignment);
    }

    friend bool operator==(WipingAllocator, WipingAllocator) = default;
};

template <class T>
using SecretVector = std::vector<T, WipingAllocator<T>>;
using SecretBytes = SecretVector<std::uint8_t>;

}  // namespace quadlab
