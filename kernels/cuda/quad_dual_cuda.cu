// The host's side of dual_kernel.cuh.
#include <algorithm>

#include "kernels/api/secret.hpp"
#include "kernels/cuda/dual_kernel.cuh"
#include "kernels/cuda/relay.cuh"

namespace quadlab {
namespace {

namespace dual = cuda::dual;
using cuda::blocks_for;
using cuda::warp_size;
using dual::group_variables;
using dual::Pair;
using dual::Sequence;

/// The values of one launch. That is a few milliseconds, far from a display's watchdog.
constexpr std::size_t launch_values = std::size_t{1} << 18;

unsigned groups_of(const Shape& shape) { return blocks_for(shape.variables, group_variables); }

unsigned partners_of(const Shape& shape) {
    return static_cast<unsigned>(round_up(groups_of(shape) / 2 + 1, dual::stride_groups));
}

std::vector<Pair> arrange_quadratic(const System& system) {
    const std::size_t groups = groups_of(system.shape);
    const std::size_t partners = partners_of(system.shape);
    std::vector<Pair> table(system.shape.polynomials * groups * partners * warp_size);
    for (std::size_t polynomial = 0; polynomial < system.shape.polynomials; ++polynomial) {
        for (Term term; term.j < system.shape.variables; term.next()) {
            // Of the term's two variables, i is the one from which the other is at most half a turn ahead.
            const std::size_t apart = term.j / group_variables - term.i / group_variables;
            const bool wraps = apart > groups / 2;
            const std::size_t i = wraps ? term.j : term.i;
            const std::size_t j = wraps ? term.i : term.j;
            const std::size_t row = polynomial * groups + i / group_variables;
            const std::size_t lane = i % group_variables * 4 + j % group_variables / 2;
            table[(row * partners + (wraps ? groups - apart : apart)) * warp_size + lane].words[j % 2] =
                system.coefficient(polynomial, term.index());
        }
    }
    return table;
}

/// Window 0 of the coefficient of variable i alone. With i = n, that is the constant.
Word low_degree_window(const System& system, std::size_t polynomial, std::size_t i) {
    return dual::window(dual::sequence_of(system.coefficient(polynomial, Term::of(i, system.shape.variables).index())),
                        0);
}

std::vector<Pair> arrange_linear(const System& system) {
    const std::size_t row = groups_of(system.shape) * group_variables / 2;
    std::vector<Pair> table(system.shape.polynomials * row);
    for (std::size_t polynomial = 0; polynomial < system.shape.polynomials; ++polynomial) {
        for (std::size_t i = 0; i < system.shape.variables; ++i)
            table[polynomial * row + i / 2].words[i % 2] = low_degree_window(system, polynomial, i);
    }
    return table;
}

std::vector<Word> arrange_constants(const System& system) {
    std::vector<Word> table(system.shape.polynomials);
    for (std::size_t polynomial = 0; polynomial < table.size(); ++polynomial)
        table[polynomial] = low_degree_window(system, polynomial, system.shape.variables);
    return table;
}

class DualEvaluator final : public Evaluator {
public:
    /// The card is selected.
    DualEvaluator(const Device& device, const System& system)
        : card_(device.index),
          shape_(system.shape),
          quadratic_(arrange_quadratic(system)),
          linear_(arrange_linear(system)),
          constants_(arrange_constants(system)),
          tables_{.variables = static_cast<unsigned>(shape_.variables),
                  .polynomials = static_cast<unsigned>(shape_.polynomials),
                  .groups = groups_of(shape_),
                  .partners = partners_of(shape_),
                  .quadratic = quadratic_.data(),
                  .linear = linear_.data(),
                  .constants = constants_.data()},
          blocks_(std::min(tables_.polynomials, cuda::multiprocessors())),
          state_(shape_.variables),
          values_(launch_values),
          relay_(launch_values / shape_.polynomials, shape_.output_words()) {
        cuda::require_cooperative_launches();
    }

    std::string_view implementation() const override { return "CUDA, 1-bit MMA, one launch"; }
    std::size_t table_bytes() const override { return quadratic_.bytes() + linear_.bytes() + constants_.bytes(); }

    KernelSeconds iterate(const Batch& batch) const override {
        cuda::select(card_);
        return batch.in_parts(1, [this](const Batch& part) { return iterate_stream(part); });
    }

private:
    KernelSeconds iterate_stream(const Batch& batch) const {
        constexpr unsigned threads = default_block_threads;
        SecretVector<Sequence> state(shape_.variables);
        std::ranges::transform(batch.state(0), state.begin(), dual::sequence_of);
        state_.upload(state);
        const cuda::Block block{std::min(tables_.groups, dual::max_warps) * warp_size, tables_.shared_bytes()};
        const KernelSeconds seconds = relay_.run(batch, [&](std::size_t steps, Word* outputs) {
            values_.clear();
            cuda::launch_cooperative(dual::run_stream, blocks_, block, tables_, state_.data(), values_.data(),
                                     static_cast<unsigned>(steps));
            cuda::launch(dual::deliver_values,
                         blocks_for(std::max(shape_.variables, steps * shape_.output_words()), threads), threads,
                         shape_, steps, values_.data(), state_.data(), outputs);
        });
        state_.download(state);
        std::ranges::transform(state, batch.states, dual::element_of);
        return seconds;
    }

    int card_;
    Shape shape_;
    cuda::Array<Pair> quadratic_, linear_;
    cuda::Array<Word> constants_;
    dual::Tables tables_;
    unsigned blocks_;
    cuda::Array<Sequence> state_, values_;
    cuda::Relay relay_;
};

std::unique_ptr<Evaluator> load_dual(const Target& device, const System& system) {
    cuda::select(device.index);
    return std::make_unique<DualEvaluator>(device, system);
}

}  // namespace

extern constexpr Method quad_dual_cuda{
    .id = "quad-dual-cuda",
    .title = "Dual basis",
    .summary =
        "Gives each polynomial of one stream to one multiprocessor, for thousands of steps. A variable is a sequence "
        "of "
        "63 bits, whose windows 1-bit tensor cores multiply by the coefficients, so no monomial is formed. A block "
        "waits for the next state itself, and at no barrier.",
    .formula = "y = Σ xᵢ · (lᵢ + Σ aᵢⱼ · xⱼ) + c",
    .cost = "Two tensor instructions per 64 coefficients, and one exchange through the second cache per step",
    .source = "QUAD Lab, with Berlekamp's dual basis",
    .device = DeviceKind::cuda,
    .fields = only_gf2_32,
    .needs_bit_tensors = true,
    .constant_time = true,
    .relative_speed = 2000,
    .factory = load_dual,
};

}  // namespace quadlab
