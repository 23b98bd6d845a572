#include <algorithm>

#include "kernels/api/secret.hpp"
#include "kernels/api/term_layout.hpp"
#include "kernels/cuda/pipeline.cuh"

namespace quadlab::cuda::pipeline {
namespace {

/// The steps between two transfers.
constexpr std::size_t round_steps = 1024;

/// A warp for each polynomial ends the reduction, and writes the next state or the output.
__global__ void __launch_bounds__(warp) add_partial_sums(View view, LinearMap leave, Element* outputs) {
    const unsigned row = blockIdx.x;
    const unsigned count = view.slots / warp;
    Element sum = 0;
    for (unsigned i = threadIdx.x; i < count; i += warp) sum ^= view.partial_sums[row * count + i];
    sum = sum_over_warp(sum);
    if (threadIdx.x != 0) return;
    if (row < view.variables) {
        view.x[row] = sum;
    } else {
        outputs[row - view.variables] = leave(sum);
    }
}

}  // namespace

Pipeline::Pipeline(const Device& device, const System& system, const std::optional<Basis>& basis, bool sliced)
    : card_(device.index), basis_(basis.value_or(standard_basis())) {
    const Shape& shape = system.shape;
    const TermLayout layout(system, warp);
    const std::vector<Word> coefficients = layout.gpu_coefficients(system, basis, sliced);

    select(card_);
    terms_ = Array<Term>(layout.monomials);
    kept_ = Array<std::uint16_t>(layout.kept);
    coefficients_ = Array<Word>(coefficients);
    x_ = Array<Element>(shape.variables + 1);
    monomials_ = Array<Element>(layout.monomials.size());
    partial_sums_ = Array<Element>(coefficients.size() / warp);
    outputs_ = Array<Element>(round_steps * shape.output_words());
    view_ = {.variables = static_cast<unsigned>(shape.variables),
             .polynomials = static_cast<unsigned>(shape.polynomials),
             .monomial_count = static_cast<unsigned>(layout.monomials.size()),
             .patterns = static_cast<unsigned>(layout.patterns),
             .slots = static_cast<unsigned>(layout.slots),
             .terms = terms_.data(),
             .kept = kept_.data(),
             .coefficients = coefficients_.data(),
             .x = x_.data(),
             .monomials = monomials_.data(),
             .partial_sums = partial_sums_.data()};
}

std::size_t Pipeline::table_bytes() const { return terms_.bytes() + kept_.bytes() + coefficients_.bytes(); }

KernelSeconds Pipeline::iterate(const Batch& batch) const {
    select(card_);
    return batch.in_parts(1, [this](const Batch& part) { return iterate_stream(part); });
}

KernelSeconds Pipeline::iterate_stream(const Batch& batch) const {
    const std::span<Word> state = batch.state(0);
    SecretVector<Element> x(state.size() + 1, basis_.enter(1));
    std::ranges::transform(state, x.begin(), basis_.enter);
    x_.upload(x);

    const std::size_t output_words = batch.shape.output_words();
    const Stopwatch stopwatch;
    KernelSeconds seconds = 0;
    for (std::size_t first = 0; first < batch.steps; first += round_steps) {
        const std::size_t steps = std::min(round_steps, batch.steps - first);
        stopwatch.start();
        for (std::size_t step = 0; step < steps; ++step) {
            launch_products(view_);
            launch(add_partial_sums, view_.polynomials, warp, view_, basis_.leave,
                   outputs_.data() + step * output_words);
        }
        seconds += stopwatch.finish();
        outputs_.download({batch.output(0, first).data(), steps * output_words});
    }

    x_.download(state);
    std::ranges::transform(state, state.begin(), basis_.leave);
    return seconds;
}

}  // namespace quadlab::cuda::pipeline
