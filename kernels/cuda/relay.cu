#include <algorithm>
#include <cstring>

#include "kernels/cuda/relay.cuh"

namespace quadlab::cuda {

Relay::Buffer::Buffer(std::size_t words)
    : device(words), host(nullptr, FreePinned{device.bytes()}), copier(nullptr, cudaStreamDestroy) {
    void* memory = nullptr;
    if (words != 0) check(cudaMallocHost(&memory, device.bytes()), "pinning memory");
    host.reset(static_cast<Word*>(memory));
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
    copier.reset(stream);
}

void Relay::FreePinned::operator()(Word* words) const {
    cudaDeviceSynchronize();  // After a stop, a copy may be under way.
    std::memset(words, 0, bytes);
    cudaFreeHost(words);
}

Relay::Relay(std::size_t round_steps, std::size_t step_words)
    : round_steps_(round_steps), buffers_{Buffer(round_steps * step_words), Buffer(round_steps * step_words)} {}

KernelSeconds Relay::run(const Batch& batch, std::size_t step_words, const Compute& compute,
                         const Collect& collect) const {
    const std::size_t rounds = divide_up(batch.steps, round_steps_);
    const auto round = [&](std::size_t i) {
        return batch.with_steps(i * round_steps_, std::min(round_steps_, batch.steps - i * round_steps_));
    };
    KernelSeconds seconds = 0;
    for (std::size_t i = 0; i <= rounds; ++i) {
        if (i < rounds) {
            throw_if_stopped(batch.stop);
            const Buffer& buffer = buffers_[i % 2];
            buffer.stopwatch.start();
            compute(round(i), buffer.device.data());
            buffer.stopwatch.stop();
            buffer.stopwatch.precede(buffer.copier.get());
            if (const std::size_t bytes = round(i).steps * step_words * sizeof(Word); bytes != 0) {
                check(cudaMemcpyAsync(buffer.host.get(), buffer.device.data(), bytes, cudaMemcpyDeviceToHost,
                                      buffer.copier.get()),
                      "copying from the GPU");
            }
        }
        if (i > 0) {
            const Buffer& buffer = buffers_[(i - 1) % 2];
            seconds += buffer.stopwatch.seconds();
            check(cudaStreamSynchronize(buffer.copier.get()), "copying from the GPU");
            collect(round(i - 1), buffer.host.get());
        }
    }
    return seconds;
}

}  // namespace quadlab::cuda
