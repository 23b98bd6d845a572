// The CUDA runtime on the host, so that tests run the very kernel source. Its timings mean nothing.
#pragma once

#include <cuda_runtime.h>

namespace quadlab::test {

struct FakeGpu {
    /// The threads of a block take turns in this order. A missing barrier shows in only one of the two.
    bool reverse_threads = false;

    cudaError_t driver = cudaSuccess;
    int cards = 1;
    int major = 9;
    bool cooperates = true;
    std::size_t memory_limit = std::size_t{1} << 30;
    /// Flips a bit in each word that is copied to the host.
    bool faulty = false;
    std::function<void()> on_launch;

    std::size_t launches = 0;
    std::size_t copies_under_way = 0;
    /// Launches made while a copy was under way.
    std::size_t overlapped_launches = 0;
    std::size_t allocated_bytes = 0;
    /// Allocations that were freed with data still in them.
    std::size_t unwiped = 0;
};

inline FakeGpu fake_gpu;

}  // namespace quadlab::test
