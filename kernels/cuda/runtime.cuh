// The CUDA runtime with every result checked and every resource owned.
#pragma once

#include <cuda_runtime.h>

#include <memory>
#include <type_traits>

#include "kernels/api/backend.hpp"
#include "kernels/api/method.hpp"

namespace quadlab::cuda {

/// Throws an Error that says what was being done.
void check(cudaError_t result, const char* action);

/// Makes a card current for the calling thread. Every entry point starts with it. Returns the card.
int select(int card);

/// These three ask about the current card.
std::size_t free_bytes();
unsigned attribute(cudaDeviceAttr name);
inline unsigned multiprocessors() { return attribute(cudaDevAttrMultiProcessorCount); }

struct Free {
    std::size_t bytes = 0;
    void operator()(void* memory) const;
};

/// Device memory, zeroed before it is freed.
std::unique_ptr<void, Free> allocate(std::size_t bytes);

template <class T>
class Array {
public:
    Array() = default;
    explicit Array(std::size_t count) : memory_(allocate(count * sizeof(T))) {}
    explicit Array(std::span<const T> values) : Array(values.size()) { upload(values); }

    T* data() const { return static_cast<T*>(memory_.get()); }
    std::size_t bytes() const { return memory_.get_deleter().bytes; }
    std::size_t size() const { return bytes() / sizeof(T); }

    void upload(std::span<const T> values) const {
        if (values.empty()) return;
        check(cudaMemcpy(data(), values.data(), values.size_bytes(), cudaMemcpyHostToDevice), "copying to the GPU");
    }
    void clear() const { check(cudaMemset(data(), 0, bytes()), "clearing GPU memory"); }
    void download(std::span<T> values) const {
        if (values.empty()) return;
        check(cudaMemcpy(values.data(), data(), values.size_bytes(), cudaMemcpyDeviceToHost), "copying from the GPU");
    }

private:
    std::unique_ptr<void, Free> memory_;
};

/// The number of blocks that cover `items` at `per_block` each.
constexpr unsigned blocks_for(std::size_t items, std::size_t per_block) {
    return static_cast<unsigned>(divide_up(items, per_block));
}

/// A block's threads, and the bytes of its shared_memory().
struct Block {
    Block(unsigned count, std::size_t bytes = 0) : threads(count), shared_bytes(bytes) {}

    unsigned threads;
    std::size_t shared_bytes;
};

template <class... Parameters>
void launch(void (*kernel)(Parameters...), dim3 blocks, Block block, std::type_identity_t<Parameters>... arguments) {
    if (block.shared_bytes != 0) {
        check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                   static_cast<int>(attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin))),
              "asking for shared memory");
    }
    const cudaLaunchConfig_t config{blocks, block.threads, block.shared_bytes};
    check(cudaLaunchKernelEx(&config, kernel, arguments...), "launching a kernel");
}

/// Four words that move in one instruction.
struct alignas(16) Quad {
    std::array<Word, 4> words;
};

__device__ inline Quad* shared_memory() {
#if defined(__CUDACC__)
    extern __shared__ Quad memory[];
    return memory;
#else
    return static_cast<Quad*>(host_shared_memory());
#endif
}

/// The most blocks of a kernel that the current card holds at once.
template <class Kernel>
unsigned resident_blocks(Kernel kernel, unsigned threads) {
    int each = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, static_cast<int>(threads), 0),
          "sizing a launch");
    return each * multiprocessors();
}

/// Throws TooLarge unless the current card allows launch_cooperative().
void require_cooperative_launches();

/// Launches a kernel whose blocks wait for each other. It has at most resident_blocks() blocks.
template <class... Parameters>
void launch_cooperative(void (*kernel)(Parameters...), unsigned blocks, Block block,
                        std::type_identity_t<Parameters>... arguments) {
    cudaLaunchAttribute cooperative{};
    cooperative.id = cudaLaunchAttributeCooperative;
    cooperative.val.cooperative = 1;
    const cudaLaunchConfig_t config{blocks, block.threads, block.shared_bytes, nullptr, &cooperative, 1};
    check(cudaLaunchKernelEx(&config, kernel, arguments...), "launching a cooperative kernel");
}

/// These two pass a whole word between the blocks of a cooperative launch. They order no other access.
__device__ inline std::uint64_t load_shared_by_blocks(const std::uint64_t* address) {
#if defined(__CUDACC__)
    std::uint64_t value;
    asm volatile("ld.relaxed.gpu.u64 %0, [%1];" : "=l"(value) : "l"(address));
    return value;
#else
    host_yield();
    return *address;
#endif
}

__device__ inline void store_shared_by_blocks(std::uint64_t* address, std::uint64_t value) {
#if defined(__CUDACC__)
    asm volatile("st.relaxed.gpu.u64 [%0], %1;" : : "l"(address), "l"(value));
#else
    *address = value;
#endif
}

__device__ inline std::size_t global_thread() { return std::size_t{blockIdx.x} * blockDim.x + threadIdx.x; }

__device__ inline std::size_t grid_threads() { return std::size_t{gridDim.x} * blockDim.x; }

/// Times the kernels launched between start() and stop(), by the card's own clock.
class Stopwatch {
public:
    Stopwatch();

    void start() const;
    void stop() const;
    /// Waits for the kernels, so this is where their faults are reported.
    KernelSeconds seconds() const;

    KernelSeconds finish() const {
        stop();
        return seconds();
    }

private:
    using Event = std::unique_ptr<std::remove_pointer_t<cudaEvent_t>, cudaError_t (*)(cudaEvent_t)>;
    static Event create_event();

    Event start_, end_;
};

std::unique_ptr<Probe> load_probe(const Device& device, Resource resource, std::size_t sharers);

}  // namespace quadlab::cuda
