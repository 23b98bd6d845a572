// Steps in rounds, so that the card computes one round while the one before travels to the host.
#pragma once

#include <array>
#include <functional>

#include "kernels/cuda/runtime.cuh"

namespace quadlab::cuda {

class Relay {
public:
    /// Launches the kernels for a round's steps, which write to `device`. The round before is still intact.
    using Compute = std::function<void(const Batch& round, Word* device)>;
    /// Takes what they wrote.
    using Collect = std::function<void(const Batch& round, const Word* host)>;

    /// A round has up to `round_steps` steps, each of up to `step_words` words.
    Relay(std::size_t round_steps, std::size_t step_words);

    /// Looks for a stop before each round.
    KernelSeconds run(const Batch& batch, std::size_t step_words, const Compute& compute, const Collect& collect) const;

private:
    struct FreePinned {
        std::size_t bytes;
        void operator()(Word* words) const;
    };

    struct Buffer {
        explicit Buffer(std::size_t words);

        Array<Word> device;
        /// Only a copy to pinned memory runs beside kernels.
        std::unique_ptr<Word, FreePinned> host;
        std::unique_ptr<std::remove_pointer_t<cudaStream_t>, cudaError_t (*)(cudaStream_t)> copier;
        Stopwatch stopwatch;
    };

    std::size_t round_steps_;
    std::array<Buffer, 2> buffers_;
};

}  // namespace quadlab::cuda
