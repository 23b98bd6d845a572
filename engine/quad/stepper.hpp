// A system loaded on its device, with work of any size cut into calls that are short enough to stop between.
#pragma once

#include <atomic>
#include <stop_token>

#include "engine/methods/placement.hpp"

namespace quadlab {

class Stepper {
public:
    Stepper(Placement placement, const System& system);

    const Evaluator& evaluator() const { return *evaluator_; }

    /// Throws Cancelled after a stop, and leaves the batch half done.
    KernelSeconds run(const Batch& batch, const std::stop_token& stop);

    /// The seconds of a step of that many streams, from a trial of a few milliseconds or of one step.
    double time_step(const Shape& shape, std::size_t streams, const std::stop_token& stop);

private:
    KernelSeconds run_lanes(const Batch& batch, const std::stop_token& stop);

    Placement placement_;
    std::unique_ptr<Evaluator> evaluator_;
    std::atomic<std::size_t> steps_per_call_ = 1;
};

}  // namespace quadlab
