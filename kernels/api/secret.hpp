// Memory for keys, states and keystream.
#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

namespace quadlab {

/// Zeroes memory before it goes back to the heap.
template <class T>
struct WipingAllocator {
    using value_type = T;

    WipingAllocator() = default;
    template <class Other>
    explicit WipingAllocator(const WipingAllocator<Other>& /*other*/) {}

    T* allocate(std::size_t count) { return std::allocator<T>().allocate(count); }

    void deallocate(T* data, std::size_t count) {
        std::memset(static_cast<void*>(data), 0, count * sizeof(T));
        asm volatile("" : : "r"(data) : "memory");  // Or the compiler would drop the memset as a dead store.
        std::allocator<T>().deallocate(data, count);
    }

    friend bool operator==(WipingAllocator, WipingAllocator) = default;
};

template <class T>
using SecretVector = std::vector<T, WipingAllocator<T>>;
using SecretBytes = SecretVector<std::uint8_t>;

}  // namespace quadlab
