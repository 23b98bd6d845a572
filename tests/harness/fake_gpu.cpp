// One fiber for each thread of a block; a barrier or a shuffle hands over to the next. Blocks run one after another.
#include "tests/harness/fake_gpu.hpp"

#include <boost/context/fiber.hpp>
#include <boost/context/pooled_fixedsize_stack.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstring>
#include <map>
#include <vector>

using quadlab::test::fake_gpu;

namespace {

using boost::context::fiber;

thread_local fiber scheduler;
/// How often every thread has had its turn.
thread_local std::size_t passes = 0;
std::map<const std::byte*, std::vector<std::byte>, std::greater<>> allocations;

bool on_device(const void* pointer, std::size_t bytes) {
    const auto* const first = static_cast<const std::byte*>(pointer);
    const auto found = allocations.lower_bound(first);
    return found != allocations.end() && first + bytes <= found->first + found->second.size();
}

void run_block(const std::function<void()>& thread) {
    thread_local boost::context::pooled_fixedsize_stack stacks(256 << 10);
    std::vector<fiber> fibers(std::size_t{blockDim.x} * blockDim.y * blockDim.z);
    for (fiber& each : fibers) {
        each = fiber(std::allocator_arg, stacks, [&](fiber&& caller) {
            scheduler = std::move(caller);
            thread();
            return std::move(scheduler);
        });
    }
    while (std::ranges::any_of(fibers, [](const fiber& each) { return static_cast<bool>(each); })) {
        for (unsigned turn = 0; turn < fibers.size(); ++turn) {
            const auto i = static_cast<unsigned>(fake_gpu.reverse_threads ? fibers.size() - 1 - turn : turn);
            threadIdx = {i % blockDim.x, i / blockDim.x % blockDim.y, i / blockDim.x / blockDim.y};
            if (fibers[i]) fibers[i] = std::move(fibers[i]).resume();
        }
        ++passes;
    }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): the names are CUDA's.
struct CUevent_st {
    std::chrono::steady_clock::time_point time;
};

void __syncthreads() {
    fiber caller = std::move(scheduler).resume();
    scheduler = std::move(caller);
}

// A shuffle waits for the whole block. That is right as long as the warps which have not ended shuffle equally often.
unsigned __shfl_xor_sync(unsigned lanes, unsigned value, int partner_mask) {
    // A thread may offer its next value before its partner has read this one, hence two rows.
    thread_local std::array<std::array<unsigned, 1024>, 2> offered;
    if (lanes != 0xFFFFFFFF || blockDim.x % 32 != 0 || blockDim.y * blockDim.z != 1) std::abort();
    auto& row = offered[passes % 2];
    row[threadIdx.x] = value;
    __syncthreads();
    return row[threadIdx.x ^ partner_mask];
}

cudaError_t run_grid(const cudaLaunchConfig_t& config, const std::function<void()>& thread) {
    const auto [grid, block] = config;
    const std::size_t threads = std::size_t{block.x} * block.y * block.z;
    if (threads == 0 || threads > 1024 || block.z > 64 || std::min({grid.x, grid.y, grid.z}) == 0 ||
        std::max(grid.y, grid.z) > 65535) {
        return cudaErrorInvalidConfiguration;
    }
    ++fake_gpu.launches;
    gridDim = grid;
    blockDim = block;
    for (unsigned i = 0; i < grid.x * grid.y * grid.z; ++i) {
        blockIdx = {i % grid.x, i / grid.x % grid.y, i / grid.x / grid.y};
        run_block(thread);
    }
    return cudaSuccess;
}

const char* cudaGetErrorString(cudaError_t error) {
    return error == cudaErrorMemoryAllocation ? "out of memory" : "refused by the harness";
}

cudaError_t cudaGetDeviceCount(int* count) {
    if (fake_gpu.driver == cudaSuccess) *count = fake_gpu.cards;
    return fake_gpu.driver;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
    *properties = {"Host harness", std::size_t{1} << 30, fake_gpu.major, 0, 1};
    return cudaSetDevice(device);
}

cudaError_t cudaSetDevice(int device) { return device < fake_gpu.cards ? cudaSuccess : cudaErrorInvalidDevice; }

cudaError_t cudaMalloc(void** pointer, std::size_t bytes) {
    if (bytes > fake_gpu.memory_limit - fake_gpu.allocated_bytes) return cudaErrorMemoryAllocation;
    std::vector<std::byte> memory(bytes, std::byte{0xCD});  // A real card hands out garbage too.
    std::byte* const address = memory.data();
    allocations[address] = std::move(memory);
    fake_gpu.allocated_bytes += bytes;
    *pointer = address;
    return cudaSuccess;
}

cudaError_t cudaFree(void* pointer) {
    const auto memory = allocations.extract(static_cast<const std::byte*>(pointer));
    if (memory.empty()) return cudaErrorInvalidValue;
    if (std::ranges::any_of(memory.mapped(), [](std::byte b) { return b != std::byte{0}; })) ++fake_gpu.unwiped;
    fake_gpu.allocated_bytes -= memory.mapped().size();
    return cudaSuccess;
}

cudaError_t cudaMemset(void* pointer, int value, std::size_t bytes) {
    if (!on_device(pointer, bytes)) return cudaErrorInvalidValue;
    std::memset(pointer, value, bytes);
    return cudaSuccess;
}

cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
    const bool upload = kind == cudaMemcpyHostToDevice;
    if (on_device(to, bytes) != upload || on_device(from, bytes) == upload) return cudaErrorInvalidValue;
    std::memcpy(to, from, bytes);
    if (fake_gpu.faulty && !upload) *static_cast<std::byte*>(to) ^= std::byte{1};
    return cudaSuccess;
}

cudaError_t cudaMemcpy2D(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch, std::size_t width,
                         std::size_t height, cudaMemcpyKind kind) {
    cudaError_t result = width <= std::min(to_pitch, from_pitch) ? cudaSuccess : cudaErrorInvalidValue;
    for (std::size_t row = 0; row < height && result == cudaSuccess; ++row) {
        result = cudaMemcpy(static_cast<std::byte*>(to) + row * to_pitch,
                            static_cast<const std::byte*>(from) + row * from_pitch, width, kind);
    }
    return result;
}

cudaError_t cudaDeviceSynchronize() { return cudaSuccess; }
cudaError_t cudaEventSynchronize(cudaEvent_t /*event*/) { return cudaSuccess; }

cudaError_t cudaEventCreate(cudaEvent_t* event) {
    *event = new CUevent_st;
    return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    delete event;
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event) {
    event->time = std::chrono::steady_clock::now();
    return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
    *milliseconds = std::chrono::duration<float, std::milli>(end->time - start->time).count();
    return cudaSuccess;
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)
