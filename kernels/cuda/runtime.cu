#include "kernels/api/error.hpp"
#include "kernels/cuda/runtime.cuh"

namespace quadlab::cuda {

void check(cudaError_t result, const char* action) {
    if (result == cudaSuccess) return;
    throw Error(std::string("CUDA failed while ") + action + ": " + cudaGetErrorString(result));
}

int select(int card) {
    check(cudaSetDevice(card), "selecting the GPU");
    return card;
}

std::size_t free_bytes() {
    std::size_t available = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&available, &total), "asking for free GPU memory");
    return available;
}

unsigned attribute(cudaDeviceAttr name) {
    int card = 0;
    int value = 0;
    check(cudaGetDevice(&card), "asking for the GPU");
    check(cudaDeviceGetAttribute(&value, name, card), "asking about the GPU");
    return value;
}

void require_cooperative_launches() {
    if (attribute(cudaDevAttrCooperativeLaunch) == 0)
        throw TooLarge("this GPU, or its driver's mode, allows no cooperative launch");
}

std::unique_ptr<void, Free> allocate(std::size_t bytes) {
    void* memory = nullptr;
    if (bytes != 0) check(cudaMalloc(&memory, bytes), "allocating GPU memory");
    return {memory, Free{bytes}};
}

// A destructor cannot report a failure. A fault that breaks these calls is sticky, so the next checked call does.
void Free::operator()(void* memory) const {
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

KernelSeconds Stopwatch::seconds() const {
    check(cudaEventSynchronize(end_.get()), "running a kernel");
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start_.get(), end_.get()), "reading an event");
    return milliseconds / 1e3;
}

}  // namespace quadlab::cuda
