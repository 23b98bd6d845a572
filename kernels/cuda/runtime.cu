#include <cstdio>

#include "kernels/api/error.hpp"
#include "kernels/cuda/runtime.cuh"

namespace quadlab {
namespace cuda {

void check(cudaError_t result, const char* action) {
    if (result == cudaSuccess) return;
    throw Error(std::string("CUDA failed while ") + action + ": " + cudaGetErrorString(result));
}

void select(int card) { check(cudaSetDevice(card), "selecting the GPU"); }

std::size_t free_bytes() {
    std::size_t available = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&available, &total), "asking for free GPU memory");
    return available;
}

unsigned multiprocessors() {
    int card = 0;
    int count = 0;
    check(cudaGetDevice(&card), "asking for the GPU");
    check(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, card), "counting multiprocessors");
    return count;
}

Allocation::Allocation(std::size_t bytes) {
    void* memory = nullptr;
    if (bytes != 0) check(cudaMalloc(&memory, bytes), "allocating GPU memory");
    memory_ = {memory, Free{bytes}};
}

// A destructor cannot report a failure. A fault that breaks these calls is sticky, so the next checked call does.
void Allocation::Free::operator()(void* memory) const {
    cudaMemset(memory, 0, bytes);
    cudaDeviceSynchronize();
    cudaFree(memory);
}

Stopwatch::Stopwatch() : start_(create_event()), end_(create_event()) {}

Stopwatch::Event Stopwatch::create_event() {
    cudaEvent_t event = nullptr;
    check(cudaEventCreate(&event), "creating an event");
    return {event, cudaEventDestroy};
}

void Stopwatch::start() const { check(cudaEventRecord(start_.get()), "recording an event"); }

void Stopwatch::stop() const { check(cudaEventRecord(end_.get()), "recording an event"); }

void Stopwatch::precede(cudaStream_t stream) const {
    check(cudaStreamWaitEvent(stream, end_.get(), 0), "ordering a copy");
}

KernelSeconds Stopwatch::seconds() const {
    check(cudaEventSynchronize(end_.get()), "running a kernel");
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start_.get(), end_.get()), "reading an event");
    return milliseconds / 1e3;
}

}  // namespace cuda

namespace {

Device describe_card(int index) {
    Device device{.kind = DeviceKind::cuda, .index = index, .name = "CUDA GPU"};
    cudaDeviceProp properties{};
    if (const cudaError_t result = cudaGetDeviceProperties(&properties, index); result != cudaSuccess) {
        device.unavailable = cudaGetErrorString(result);
        return device;
    }
    device.name = properties.name;
    device.memory_bytes = properties.totalGlobalMem;
    std::array<char, 32> bus_id{};
    std::snprintf(bus_id.data(), bus_id.size(), "%04x:%02x:%02x.0", properties.pciDomainID, properties.pciBusID,
                  properties.pciDeviceID);
    device.bus_id = bus_id.data();
    device.bit_tensors = properties.major == 8 || properties.major == 9;  // Later cards emulate them, slowly.
    device.detail = "compute capability " + std::to_string(properties.major) + "." + std::to_string(properties.minor) +
                    ", " + std::to_string(properties.multiProcessorCount) + " multiprocessors, " +
                    std::to_string(properties.totalGlobalMem >> 20) + " MiB";
    if (properties.major * 10 + properties.minor < 75)
        device.unavailable = "the GPU is older than compute capability 7.5";
    return device;
}

std::string why_no_card(cudaError_t result) {
    if (result == cudaSuccess || result == cudaErrorNoDevice) return "no NVIDIA GPU was found";
    if (result == cudaErrorInsufficientDriver) return "the NVIDIA driver is missing, or too old for this build";
    return cudaGetErrorString(result);
}

std::vector<Device> discover_cards() {
    int count = 0;
    const cudaError_t result = cudaGetDeviceCount(&count);
    if (result != cudaSuccess || count == 0) {
        return {Device{.kind = DeviceKind::cuda, .name = "CUDA GPU", .unavailable = why_no_card(result)}};
    }
    std::vector<Device> devices(count);
    for (int index = 0; index < count; ++index) devices[index] = describe_card(index);
    return devices;
}

}  // namespace

// Starting CUDA alone took 0.26 s on an H100.
const Backend cuda_backend{.kind = DeviceKind::cuda,
                           .id = "cuda",
                           .start_seconds = 0.5,
                           .workspace_bytes = 128 << 20,
                           .discover = discover_cards,
                           .load_probe = cuda::load_probe};

}  // namespace quadlab
