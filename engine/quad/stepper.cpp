#include "engine/quad/stepper.hpp"

#include <algorithm>

#include "engine/platform/crypto.hpp"
#include "engine/platform/work.hpp"

namespace quadlab {

Stepper::Stepper(Placement placement, const System& system)
    : placement_(std::move(placement)), evaluator_(placement_.method->evaluator(placement_.device, system)) {}

KernelSeconds Stepper::run(const Batch& batch, const std::stop_token& stop) {
    const std::size_t lanes = placement_.method->lanes;
    std::atomic<std::size_t> next = 0;
    std::atomic<KernelSeconds> seconds = 0;
    run_on_threads(placement_.threads_for(batch.streams), [&](std::size_t /*thread*/) {
        const crypto::StackWiper wiper;
        for (std::size_t first = next.fetch_add(lanes); first < batch.streams; first = next.fetch_add(lanes)) {
            seconds += run_lanes(batch.with_streams(first, std::min(lanes, batch.streams - first)), stop);
        }
    });
    return seconds;
}

double Stepper::time_step(const Shape& shape, std::size_t streams, const std::stop_token& stop) {
    constexpr double enough_seconds = 0.003;
    // Only constant-time methods race, so any state will do. The first call on a GPU may allocate.
    const std::size_t least_calls = placement_.device.kind == DeviceKind::cpu ? 1 : 2;
    std::vector<Word> states(streams * shape.state_words());
    double best = std::numeric_limits<double>::infinity();
    const Timer total;
    for (std::size_t call = 0; call < least_calls || total.seconds() < enough_seconds; ++call) {
        const std::size_t steps = std::size_t{1} << call;
        std::vector<Word> outputs(streams * steps * shape.output_words());
        const Timer timer;
        run({shape, streams, steps, states.data(), outputs.data(), steps * shape.output_words()}, stop);
        best = std::min(best, timer.seconds() / static_cast<double>(steps));
    }
    return best;
}

KernelSeconds Stepper::run_lanes(const Batch& batch, const std::stop_token& stop) {
    // Calls grow until they take 50 to 100 ms: long enough to hide their set-up, and short enough for Stop.
    constexpr double short_call_seconds = 0.05;
    KernelSeconds seconds = 0;
    for (std::size_t done = 0; done < batch.steps;) {
        throw_if_stopped(stop);
        const std::size_t limit = steps_per_call_;
        const std::size_t steps = std::min(limit, batch.steps - done);
        const Timer timer;
        Batch call = batch.with_steps(done, steps);
        call.stop = stop;
        seconds += evaluator_->iterate(call);
        if (steps == limit && timer.seconds() < short_call_seconds) steps_per_call_ = 2 * limit;
        done += steps;
    }
    return seconds;
}

}  // namespace quadlab
