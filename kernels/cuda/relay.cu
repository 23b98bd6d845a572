#include <algorithm>

#include "kernels/cuda/relay.cuh"

namespace quadlab::cuda {

Relay::Relay(std::size_t round_steps, std::size_t step_words)
    : round_steps_(round_steps), copier_(nullptr, cudaStreamDestroy) {
    for (Buffer& buffer : buffers_) buffer.outputs = Array<Word>(round_steps * step_words);
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
    copier_.reset(stream);
}

void Relay::deliver(const Buffer& buffer, const Batch& round) const {
    const std::size_t row_bytes = round.steps * round.shape.output_words() * sizeof(Word);
    if (row_bytes == 0) return;
    const std::size_t pitch = round.streams == 1 ? row_bytes : round.output_stride * sizeof(Word);
    check(cudaMemcpy2DAsync(round.outputs, pitch, buffer.outputs.data(), row_bytes, row_bytes, round.streams,
                            cudaMemcpyDeviceToHost, copier_.get()),
          "copying from the GPU");
    check(cudaStreamSynchronize(copier_.get()), "copying from the GPU");
}

KernelSeconds Relay::run(const Batch& batch, const Compute& compute) const {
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
            compute(round(i).steps, buffer.outputs.data());
            buffer.stopwatch.stop();
        }
        if (i > 0) {
            const Buffer& buffer = buffers_[(i - 1) % 2];
            seconds += buffer.stopwatch.seconds();
            deliver(buffer, round(i - 1));
        }
    }
    return seconds;
}

}  // namespace quadlab::cuda
