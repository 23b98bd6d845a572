// The card, its memory and its transfers. A copy on a stream happens as late as CUDA allows: when someone waits for it.
#include "tests/harness/fake_gpu.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <map>
#include <set>
#include <utility>
#include <vector>

using quadlab::test::fake_gpu;

namespace {

std::map<const std::byte*, std::vector<std::byte>, std::greater<>> allocations;

bool on_device(const void* pointer, std::size_t bytes) {
    const auto* const first = static_cast<const std::byte*>(pointer);
    const auto found = allocations.lower_bound(first);
    return found != allocations.end() && first + bytes <= found->first + found->second.size();
}

std::map<const void*, std::vector<std::byte>> pinned;
std::set<cudaStream_t> streams;

void note_if_unwiped(const std::vector<std::byte>& memory) {
    if (std::ranges::any_of(memory, [](std::byte b) { return b != std::byte{0}; })) ++fake_gpu.unwiped;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): the names are CUDA's.
struct CUevent_st {
    std::chrono::steady_clock::time_point time;
};

struct CUstream_st {
    std::vector<std::function<cudaError_t()>> copies;
    bool follows_kernels = false;
};

const char* cudaGetErrorString(cudaError_t error) {
    return error == cudaErrorMemoryAllocation ? "out of memory" : "refused by the harness";
}

cudaError_t cudaGetDeviceCount(int* count) {
    if (fake_gpu.driver == cudaSuccess) *count = fake_gpu.cards;
    return fake_gpu.driver;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
    *properties = {"Host harness", fake_gpu.memory_limit, fake_gpu.major, 0, 1};
    return cudaSetDevice(device);
}

cudaError_t cudaSetDevice(int device) { return device < fake_gpu.cards ? cudaSuccess : cudaErrorInvalidDevice; }

cudaError_t cudaMalloc(void** pointer, std::size_t bytes) {
    if (bytes > fake_gpu.memory_limit - fake_gpu.allocated_bytes) return cudaErrorMemoryAllocation;
    std::vector<std::byte> memory(bytes, std::byte{0xCD});  // A real card hands out garbage too.
    *pointer = memory.data();
    allocations[static_cast<const std::byte*>(*pointer)] = std::move(memory);
    fake_gpu.allocated_bytes += bytes;
    return cudaSuccess;
}

cudaError_t cudaFree(void* pointer) {
    const auto memory = allocations.extract(static_cast<const std::byte*>(pointer));
    if (memory.empty()) return cudaErrorInvalidValue;
    note_if_unwiped(memory.mapped());
    fake_gpu.allocated_bytes -= memory.mapped().size();
    return cudaSuccess;
}

cudaError_t cudaMemset(void* pointer, int value, std::size_t bytes) {
    if (!on_device(pointer, bytes)) return cudaErrorInvalidValue;
    std::memset(pointer, value, bytes);
    return cudaSuccess;
}

cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
    if (on_device(to, bytes) != (kind != cudaMemcpyDeviceToHost) ||
        on_device(from, bytes) != (kind != cudaMemcpyHostToDevice))
        return cudaErrorInvalidValue;
    std::memcpy(to, from, bytes);
    if (fake_gpu.faulty && kind == cudaMemcpyDeviceToHost) {
        for (std::size_t i = 0; i < bytes; i += 4) static_cast<std::byte*>(to)[i] ^= std::byte{1};
    }
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int* device) {
    *device = 0;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int /*device*/) {
    *value = attribute != cudaDevAttrCooperativeLaunch || quadlab::test::fake_gpu.cooperates ? 1 : 0;
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(std::size_t* available, std::size_t* total) {
    *total = fake_gpu.memory_limit;
    *available = *total - fake_gpu.allocated_bytes;
    return cudaSuccess;
}

cudaError_t cudaMallocHost(void** pointer, std::size_t bytes) {
    std::vector<std::byte> memory(bytes, std::byte{0xCD});
    *pointer = memory.data();
    pinned[*pointer] = std::move(memory);
    return cudaSuccess;
}

cudaError_t cudaFreeHost(void* pointer) {
    note_if_unwiped(pinned.at(pointer));
    pinned.erase(pointer);
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned /*flags*/) {
    *stream = new CUstream_st;
    streams.insert(*stream);
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    const cudaError_t result = cudaStreamSynchronize(stream);
    streams.erase(stream);
    delete stream;
    return result;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t /*event*/, unsigned /*flags*/) {
    stream->follows_kernels = true;
    return cudaSuccess;
}

// Refuses a copy that could overtake the kernels, or that would not overlap them.
cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
    if (!std::exchange(stream->follows_kernels, false) || !pinned.contains(to) || pinned.at(to).size() < bytes)
        return cudaErrorInvalidValue;
    stream->copies.emplace_back([=] { return cudaMemcpy(to, from, bytes, kind); });
    ++fake_gpu.copies_under_way;
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    cudaError_t result = cudaSuccess;
    for (const auto& copy : std::exchange(stream->copies, {})) {
        result = std::max(result, copy());
        --fake_gpu.copies_under_way;
    }
    return result;
}

cudaError_t cudaDeviceSynchronize() {
    cudaError_t result = cudaSuccess;
    for (cudaStream_t stream : streams) result = std::max(result, cudaStreamSynchronize(stream));
    return result;
}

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
