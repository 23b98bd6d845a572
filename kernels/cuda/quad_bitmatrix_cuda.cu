// The host's side of bitmatrix_kernels.cuh: tables, transfers and launches.
#include <algorithm>

#include "kernels/api/secret.hpp"
#include "kernels/cuda/bitmatrix_kernels.cuh"

namespace quadlab {
namespace {

namespace kernels = cuda::bitmatrix;
using kernels::tile;

/// Enough blocks to fill a large card, in at most about 300 MB.
constexpr std::size_t lanes = 2048;
constexpr std::size_t max_output_words = std::size_t{1} << 24;

template <class F>
class CudaBitMatrixEvaluator final : public Evaluator {
public:
    CudaBitMatrixEvaluator(const Device& device, const System& system)
        : card_(device.index),
          layout_{system.shape, round_up(system.shape.polynomials, tile),
                  round_up(divide_up(system.shape.terms(), word_bits), kernels::depth), 0} {
        const BilinearScheme scheme = derive_bilinear_scheme(system.shape.field);
        std::ranges::copy(scheme.forms, forms_.begin());
        std::ranges::copy(scheme.weights, weights_.begin());
        cuda::select(card_);
        terms_ = cuda::Array<Term>(list_terms());
        coefficients_ = cuda::Array<Word>(coefficient_forms(system));
    }

    std::string_view path() const override { return "CUDA, LOP3"; }
    std::size_t table_bytes() const override { return coefficients_.bytes(); }

    KernelSeconds iterate(const Batch& batch) const override {
        cuda::select(card_);
        KernelSeconds seconds = 0;
        for (std::size_t first = 0; first < batch.streams; first += lanes) {
            seconds += iterate_lanes(batch.with_streams(first, std::min(lanes, batch.streams - first)));
        }
        return seconds;
    }

private:
    static constexpr std::size_t rank = bilinear_rank(F::bits);

    struct Workspace {
        kernels::Layout layout;
        cuda::Array<Element> x;
        cuda::Array<Word> monomials;
        cuda::Array<std::uint8_t> sums;
        cuda::Array<Word> outputs;
    };

    /// The padding repeats the first term, with zero coefficients.
    std::vector<Term> list_terms() const {
        std::vector<Term> terms(layout_.words * word_bits);
        Term term;
        for (std::size_t t = 0; t < layout_.shape.terms(); ++t, term.next()) terms[t] = term;
        return terms;
    }

    std::vector<Word> coefficient_forms(const System& system) const {
        std::vector<Word> table(rank * layout_.words * layout_.rows);
        for (std::size_t word = 0; word < layout_.words; ++word) {
            for (std::size_t row = 0; row < system.shape.polynomials; ++row) {
                std::array<Element, word_bits> elements;
                for (std::size_t t = 0; t < word_bits; ++t) elements[t] = system.coefficient(row, word * word_bits + t);
                kernels::store_forms<F>(kernels::slice<F>(elements), forms_, &table[word * layout_.rows + row],
                                        layout_.words * layout_.rows);
            }
        }
        return table;
    }

    KernelSeconds iterate_lanes(const Batch& batch) const {
        const Shape& shape = layout_.shape;
        kernels::Layout layout = layout_;
        layout.streams = round_up(batch.streams, tile);
        const std::size_t step_words = layout.streams * shape.output_words();
        const std::size_t round_steps = std::min(batch.steps, max_output_words / (step_words + 1));

        // Every entry starts as 1, which is the value that the last variable keeps.
        SecretVector<Element> x((shape.variables + 1) * layout.streams, 1);
        for (std::size_t s = 0; s < batch.streams; ++s) {
            for (std::size_t i = 0; i < shape.variables; ++i) {
                x[i * layout.streams + s] = read_element(shape.field, batch.state(s), i);
            }
        }
        const Workspace space{layout, cuda::Array<Element>(x), cuda::Array<Word>(rank * layout.words * layout.streams),
                              cuda::Array<std::uint8_t>(rank * layout.rows / kernels::patch * layout.streams),
                              cuda::Array<Word>(round_steps * step_words)};
        KernelSeconds seconds = 0;
        for (std::size_t first = 0; first < batch.steps; first += round_steps) {
            seconds += run_round(batch.with_steps(first, std::min(round_steps, batch.steps - first)), space);
        }

        space.x.download(x);
        for (std::size_t s = 0; s < batch.streams; ++s) {
            std::ranges::fill(batch.state(s), 0);
            for (std::size_t i = 0; i < shape.variables; ++i) {
                add_element(shape.field, batch.state(s), i, x[i * layout.streams + s]);
            }
        }
        return seconds;
    }

    /// As many steps as the output array holds.
    KernelSeconds run_round(const Batch& batch, const Workspace& space) const {
        const kernels::Layout& layout = space.layout;
        const std::size_t output_words = layout.shape.output_words();
        const std::size_t stride = batch.steps * output_words;
        const unsigned stream_tiles = cuda::blocks_for(layout.streams, tile);
        const cuda::Stopwatch stopwatch;
        stopwatch.start();
        for (std::size_t step = 0; step < batch.steps; ++step) {
            cuda::launch(kernels::list_monomials<F>, {stream_tiles, cuda::blocks_for(layout.words, 1)}, tile, layout,
                         forms_, terms_.data(), space.x.data(), space.monomials.data());
            cuda::launch(kernels::multiply_matrices, {cuda::blocks_for(layout.rows, tile), stream_tiles, rank}, tile,
                         layout, coefficients_.data(), space.monomials.data(), space.sums.data());
            cuda::launch(kernels::apply_weights<F>,
                         {stream_tiles, cuda::blocks_for(layout.shape.variables + output_words, 1)}, tile, layout,
                         weights_, space.sums.data(), space.x.data(), space.outputs.data() + step * output_words,
                         stride);
        }
        const KernelSeconds seconds = stopwatch.finish();
        if (stride != 0) {
            cuda::check(
                cudaMemcpy2D(batch.outputs, batch.output_stride * sizeof(Word), space.outputs.data(),
                             stride * sizeof(Word), stride * sizeof(Word), batch.streams, cudaMemcpyDeviceToHost),
                "copying from the GPU");
        }
        return seconds;
    }

    int card_;
    kernels::Layout layout_;
    kernels::PerForm<F> forms_{};
    kernels::PerForm<F> weights_{};
    cuda::Array<Term> terms_;
    cuda::Array<Word> coefficients_;
};

std::unique_ptr<Evaluator> load(const Device& device, const System& system) {
    return with_fixed_field(system.shape.field, [&]<class F>(F) -> std::unique_ptr<Evaluator> {
        return std::make_unique<CudaBitMatrixEvaluator<F>>(device, system);
    });
}

}  // namespace

extern constexpr Method quad_bitmatrix_cuda{
    .id = "quad-bitmatrix-cuda",
    .title = "Bit matrix",
    .summary =
        "A field product is a few ANDs between linear forms, so a step of 2,048 streams becomes products of "
        "bit matrices. They are tiled through shared memory, and each logic instruction covers 32 terms.",
    .formula = "y = Σ wᵣ · (Aᵣ × Mᵣ), with Aᵣ and Mᵣ matrices over GF(2)",
    .cost = "135 logic instructions per 32 coefficients over GF(2³²), for each stream",
    .source = "QUAD Lab, with Karatsuba's method",
    .device = DeviceKind::cuda,
    .fields = quad_fields,
    .constant_time = true,
    .lanes = lanes,
    .merit = 20000,
    .evaluator = load,
};

}  // namespace quadlab
