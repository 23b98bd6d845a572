// The CUDA runtime on the host, so that tests run the very kernel source. Its timings mean nothing.
#pragma once

#include <cuda_runtime.h>

#include <limits>

namespace quadlab::test {

struct FakeGpu {
    /// The threads of a block take turns in this order. A missing barrier shows in only one of the two.
    bool reverse_threads = false;

    cudaError_t driver = cudaSuccess;
    int cards = 1;
    int major = 9;
    std::size_t memory_limit = std::numeric_limits<std::size_t>::max();
    /// Flips a bit in each copy to the host.
    bool faulty = false;

    std::size_t launches = 0;
    std::size_t allocated_bytes = 0;
    /// Allocations that were freed with data still in them.
    std::size_t unwiped = 0;
};

inline FakeGpu fake_gpu;

}  // namespace quadlab::test
