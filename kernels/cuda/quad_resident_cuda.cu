// One stream in one long launch. A step is a few microseconds of work, which launching kernels for it would double,
// so the blocks stay resident and meet at one barrier a step.
//
// A warp takes 32 polynomials and a slice of the terms. Each lane forms one monomial, and ballots turn those 32 into
// bit planes. Then each lane multiplies them by its own polynomial's coefficients, bitsliced over the terms.
#include <cooperative_groups.h>

#include <algorithm>

#include "kernels/api/secret.hpp"
#include "kernels/cuda/relay.cuh"
#include "kernels/cuda/sliced_terms.cuh"
#include "kernels/cuda/warp.cuh"

namespace quadlab {
namespace {

using cuda::warp_size;

constexpr unsigned block_threads = 128;
/// The values of one launch. That is a few milliseconds on a large card, and far from a display's watchdog on a small
/// one.
constexpr std::size_t launch_words = std::size_t{1} << 17;

struct Tables {
    unsigned variables;
    unsigned rows;    ///< Polynomials, padded to whole warps.
    unsigned words;   ///< Words of terms.
    unsigned slices;  ///< The warps that share a polynomial.
    const Term* terms;
    const Word* coefficients;  ///< Indexed by word, bit and row.
};

/// What the terms of a slice add to a row's value.
template <class F>
__device__ Element sum_slice(const Tables& tables, const Element* x, unsigned row, unsigned slice) {
    std::array<Word, F::bits> sums{};
    for (unsigned word = slice; word < tables.words; word += tables.slices) {
        std::array<Word, F::bits> coefficients;
        QUADLAB_UNROLL
        for (unsigned bit = 0; bit < F::bits; ++bit)
            coefficients[bit] = tables.coefficients[(word * F::bits + bit) * tables.rows + row];

        const Term term = tables.terms[word * warp_size + row % warp_size];
        const auto variable = [&](unsigned i) { return i < tables.variables ? x[i] : 1; };
        const Element monomial = product({F::bits, F::modulus}, variable(term.i), variable(term.j));
        std::array<Word, F::bits> monomials;
        QUADLAB_UNROLL
        for (unsigned bit = 0; bit < F::bits; ++bit)
            monomials[bit] = __ballot_sync(cuda::whole_warp, static_cast<int>((monomial >> bit) & 1));

        const auto products = reduce<F>(karatsuba(coefficients, monomials));
        QUADLAB_UNROLL
        for (unsigned bit = 0; bit < F::bits; ++bit) sums[bit] ^= products[bit];
    }
    Element value = 0;
    QUADLAB_UNROLL
    for (unsigned bit = 0; bit < F::bits; ++bit) value |= static_cast<Element>(__popc(sums[bit]) & 1) << bit;
    return value;
}

/// values[step][row] starts as zeros. Each step's first values are the next one's state.
template <class F>
__global__ void __launch_bounds__(block_threads)
    run_stream(Tables tables, const Element* x, Element* values, std::size_t steps) {
    for (std::size_t step = 0; step < steps; ++step) {
        for (auto i = static_cast<unsigned>(cuda::global_thread()); i < tables.rows * tables.slices;
             i += gridDim.x * block_threads) {
            atomicXor(&values[i % tables.rows], sum_slice<F>(tables, x, i % tables.rows, i / tables.rows));
        }
        cooperative_groups::this_grid().sync();
        x = values;
        values += tables.rows;
    }
}

/// values[step][row] -> outputs[step][word], and the last step's first values -> x.
template <class F>
__global__ void __launch_bounds__(block_threads)
    pack_values(Shape shape, unsigned rows, std::size_t steps, const Element* values, Element* x, Word* outputs) {
    const std::size_t i = cuda::global_thread();
    if (i < shape.variables && i < rows) x[i] = values[(steps - 1) * rows + i];
    if (i >= steps * shape.output_words()) return;
    outputs[i] = cuda::packed_word<F>(values + i / shape.output_words() * rows + shape.variables,
                                      shape.polynomials - shape.variables, i % shape.output_words());
}

template <class F>
class ResidentEvaluator final : public Evaluator {
public:
    /// The card is selected.
    ResidentEvaluator(const Device& device, const System& system)
        : card_(device.index),
          shape_(system.shape),
          rows_(round_up(shape_.polynomials, warp_size)),
          words_(divide_up(shape_.terms(), word_bits)),
          terms_(cuda::list_terms(shape_, words_)),
          coefficients_(slice_coefficients(system)),
          state_(shape_.variables),
          values_(launch_words),
          relay_(launch_words / rows_, shape_.output_words()) {
        cuda::require_cooperative_launches();
        // More blocks than two a multiprocessor would only slow the barrier.
        const unsigned most =
            std::min(cuda::resident_blocks(run_stream<F>, block_threads), 2 * cuda::multiprocessors());
        slices_ = std::clamp<std::size_t>(most * block_threads / rows_, 1, words_);
        blocks_ = std::min(most, cuda::blocks_for(rows_ * slices_, block_threads));
    }

    std::string_view implementation() const override { return "CUDA, one launch"; }
    std::size_t table_bytes() const override { return coefficients_.bytes(); }

    KernelSeconds iterate(const Batch& batch) const override {
        cuda::select(card_);
        return batch.in_parts(1, [this](const Batch& part) { return iterate_stream(part); });
    }

private:
    std::vector<Word> slice_coefficients(const System& system) const {
        std::vector<Word> table(words_ * F::bits * rows_);
        for (std::size_t word = 0; word < words_; ++word) {
            for (std::size_t row = 0; row < shape_.polynomials; ++row) {
                const auto planes = cuda::coefficient_planes<F>(system, row, word);
                for (std::size_t bit = 0; bit < F::bits; ++bit)
                    table[(word * F::bits + bit) * rows_ + row] = planes[bit];
            }
        }
        return table;
    }

    KernelSeconds iterate_stream(const Batch& batch) const {
        const std::size_t n = shape_.variables;
        SecretVector<Element> state(n);
        unpack(shape_.field, batch.state(0), state);
        state_.upload(state);

        const Tables tables{static_cast<unsigned>(n),
                            static_cast<unsigned>(rows_),
                            static_cast<unsigned>(words_),
                            static_cast<unsigned>(slices_),
                            terms_.data(),
                            coefficients_.data()};
        const KernelSeconds seconds = relay_.run(batch, [&](std::size_t steps, Word* outputs) {
            values_.clear();
            cuda::launch_cooperative(run_stream<F>, blocks_, block_threads, tables, state_.data(), values_.data(),
                                     steps);
            cuda::launch(pack_values<F>, cuda::blocks_for(std::max(n, steps * shape_.output_words()), block_threads),
                         block_threads, shape_, tables.rows, steps, values_.data(), state_.data(), outputs);
        });
        state_.download(state);
        pack(shape_.field, state, batch.state(0));
        return seconds;
    }

    int card_;
    Shape shape_;
    std::size_t rows_;
    std::size_t words_;
    std::size_t slices_ = 1;
    unsigned blocks_ = 1;
    cuda::Array<Term> terms_;
    cuda::Array<Word> coefficients_;
    cuda::Array<Element> state_, values_;
    cuda::Relay relay_;
};

std::unique_ptr<Evaluator> load_resident(const Target& device, const System& system) {
    cuda::select(device.index);
    return with_fixed_field(system.shape.field, [&]<class F>(F) -> std::unique_ptr<Evaluator> {
        return std::make_unique<ResidentEvaluator<F>>(device, system);
    });
}

}  // namespace

extern constexpr Method quad_resident_cuda{
    .id = "quad-resident-cuda",
    .title = "Resident stream",
    .summary =
        "Runs up to thousands of steps of one stream in a single launch. The blocks stay on the card, share out the "
        "terms, add their parts with atomic XORs, and meet at one barrier a step.",
    .formula = "yₖ = Σ over warps of Σ over 32 terms aₖₜ · xᵢxⱼ",
    .cost = "One bitsliced product per 32 coefficients, and one barrier over the whole card per step",
    .source = "QUAD Lab, with Karatsuba's method",
    .device = DeviceKind::cuda,
    .fields = quad_fields,
    .constant_time = true,
    .relative_speed = 600,
    .factory = load_resident,
};

}  // namespace quadlab
