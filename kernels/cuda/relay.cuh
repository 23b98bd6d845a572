// Steps in rounds, so that the card computes one round while the one before travels to the host.
#pragma once

#include <array>
#include <functional>

#include "kernels/cuda/runtime.cuh"

namespace quadlab::cuda {

/// The card copies each round straight to the batch's outputs. That is quickest if their memory is pinned.
class Relay {
public:
    /// Launches the kernels for some steps. They write outputs[stream][step][word].
    using Compute = std::function<void(std::size_t steps, Word* outputs)>;

    /// A round has up to `round_steps` steps, each of up to `step_words` words for all streams.
    Relay(std::size_t round_steps, std::size_t step_words);

    /// Looks for a stop before each round.
    KernelSeconds run(const Batch& batch, const Compute& compute) const;

private:
    struct Buffer {
        Array<Word> outputs;
        Stopwatch stopwatch;
    };

    void deliver(const Buffer& buffer, const Batch& round) const;

    std::size_t round_steps_;
    std::array<Buffer, 2> buffers_;
    std::unique_ptr<std::remove_pointer_t<cudaStream_t>, cudaError_t (*)(cudaStream_t)> copier_;
};

}  // namespace quadlab::cuda
