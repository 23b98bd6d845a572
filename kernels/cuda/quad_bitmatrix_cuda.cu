// The host's side of bitmatrix_kernels.cuh and tensor_kernel.cuh: tables, memory and launches.
#include <algorithm>

#include "kernels/cuda/relay.cuh"
#include "kernels/cuda/sliced_terms.cuh"
#include "kernels/cuda/tensor_kernel.cuh"

namespace quadlab {
namespace {

namespace kernels = cuda::bitmatrix;
using cuda::blocks_for;
using kernels::tile;

/// Enough blocks to fill a large card, in at most about 300 MB.
constexpr std::size_t lanes = 2048;

/// A round's output is about 4 MiB, and a stop waits for two rounds at most.
constexpr std::size_t round_steps(const Shape& shape) {
    return std::clamp<std::size_t>((1 << 20) / (lanes * shape.output_words() + 1), 1, 16);
}

/// The arrays for as many of the wanted streams as fit in half of the card's free memory, and for one tile at least.
struct Workspace {
    Workspace(const kernels::Layout& layout, std::size_t rank, std::size_t wanted_streams)
        : wanted(wanted_streams),
          streams(
              std::clamp<std::size_t>(cuda::free_bytes() / 2 / stream_bytes(layout, rank) / tile * tile, tile, wanted)),
          states(layout.shape.state_words() * streams),
          x((layout.shape.variables + 1) * streams),
          monomials(rank * layout.words * streams),
          sums(rank * layout.rows / kernels::patch * streams),
          relay(round_steps(layout.shape), layout.shape.output_words() * streams) {}

    static std::size_t stream_bytes(const kernels::Layout& layout, std::size_t rank) {
        const Shape& shape = layout.shape;
        const std::size_t words = shape.state_words() + shape.variables + 1 + rank * layout.words +
                                  2 * round_steps(shape) * shape.output_words();
        return words * sizeof(Word) + rank * layout.rows / kernels::patch;
    }

    std::size_t wanted;
    std::size_t streams;
    cuda::Array<Word> states;
    cuda::Array<Element> x;
    cuda::Array<Word> monomials;
    cuda::Array<std::uint8_t> sums;
    cuda::Relay relay;
};

template <class F>
class CudaBitMatrixEvaluator final : public Evaluator {
public:
    CudaBitMatrixEvaluator(const Device& device, const System& system, Resource unit)
        : card_(device.index),
          unit_(unit),
          layout_{system.shape, blocks_for(system.shape.polynomials, tile) * tile,
                  blocks_for(system.shape.terms(), word_bits * kernels::depth) * kernels::depth, 0} {
        std::ranges::copy(derive_bilinear_scheme(F::field).weights, weights_.begin());
        cuda::select(card_);
        terms_ = cuda::Array<Term>(cuda::list_terms(system.shape, layout_.words));
        coefficients_ = cuda::Array<Word>(coefficient_forms(system));
    }

    std::string_view implementation() const override {
        return unit_ == Resource::tensor ? "CUDA, 1-bit MMA" : "CUDA, LOP3";
    }
    std::size_t table_bytes() const override { return coefficients_.bytes(); }
    std::optional<Demand> demand() const override {
        return Demand{unit_, static_cast<double>(layout_.shape.coefficients() * rank)};
    }

    KernelSeconds iterate(const Batch& batch) const override {
        cuda::select(card_);
        if (const std::size_t wanted = std::min(lanes, round_up(batch.streams, tile));
            !space_ || space_->wanted < wanted) {
            space_.reset();
            space_ = std::make_unique<Workspace>(layout_, rank, wanted);
        }
        return batch.in_parts(space_->streams, [this](const Batch& part) { return iterate_lanes(part); });
    }

private:
    static constexpr unsigned rank = bilinear_rank(F::bits);

    std::vector<Word> coefficient_forms(const System& system) const {
        std::vector<Word> table(rank * layout_.words * layout_.rows);
        for (std::size_t word = 0; word < layout_.words; ++word) {
            for (std::size_t row = 0; row < system.shape.polynomials; ++row) {
                kernels::store_forms<F>(cuda::coefficient_planes<F>(system, row, word),
                                        &table[word * layout_.rows + row], layout_.words * layout_.rows);
            }
        }
        return table;
    }

    KernelSeconds iterate_lanes(const Batch& batch) const {
        const Shape& shape = layout_.shape;
        kernels::Layout layout = layout_;
        const unsigned stream_tiles = blocks_for(batch.streams, tile);
        layout.streams = stream_tiles * tile;
        const std::span states(batch.states, batch.streams * shape.state_words());

        space_->states.upload(states);
        cuda::launch(kernels::unpack_states, {stream_tiles, blocks_for(shape.variables + 1, 1)}, tile, layout,
                     batch.streams, space_->states.data(), space_->x.data());
        const KernelSeconds seconds = space_->relay.run(batch, [&](std::size_t steps, Word* outputs) {
            for (std::size_t step = 0; step < steps; ++step)
                launch_step(layout, outputs + step * shape.output_words(), steps * shape.output_words());
        });
        cuda::launch(kernels::pack_states, {stream_tiles, blocks_for(shape.state_words(), 1)}, tile, layout,
                     space_->x.data(), space_->states.data());
        space_->states.download(states);
        return seconds;
    }

    void launch_step(const kernels::Layout& layout, Word* output, std::size_t stride) const {
        const Workspace& space = *space_;
        const unsigned row_tiles = blocks_for(layout.rows, tile);
        const unsigned stream_tiles = blocks_for(layout.streams, tile);
        cuda::launch(kernels::list_monomials<F>, {stream_tiles, layout.words}, tile, layout, terms_.data(),
                     space.x.data(), space.monomials.data());
        if (unit_ == Resource::tensor) {
            cuda::launch(kernels::multiply_on_tensor_cores,
                         {blocks_for(row_tiles * stream_tiles, kernels::tensor_warps), rank},
                         kernels::tensor_warps * cuda::warp_size, layout, coefficients_.data(), space.monomials.data(),
                         space.sums.data());
        } else {
            cuda::launch(kernels::multiply_matrices, {row_tiles, stream_tiles, rank}, tile, layout,
                         coefficients_.data(), space.monomials.data(), space.sums.data());
        }
        cuda::launch(kernels::apply_weights<F>,
                     {stream_tiles, blocks_for(layout.shape.variables + layout.shape.output_words(), 1)}, tile, layout,
                     weights_, space.sums.data(), space.x.data(), output, stride);
    }

    int card_;
    Resource unit_;
    kernels::Layout layout_;
    kernels::PerForm<F> weights_{};
    cuda::Array<Term> terms_;
    cuda::Array<Word> coefficients_;
    /// Kept between calls, since allocating takes longer than a step.
    mutable std::unique_ptr<Workspace> space_;
};

template <Resource Unit>
std::unique_ptr<Evaluator> load(const Target& device, const System& system) {
    return with_fixed_ring(system.shape.field, [&]<class F>(F) -> std::unique_ptr<Evaluator> {
        return std::make_unique<CudaBitMatrixEvaluator<F>>(device, system, Unit);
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
    .relative_speed = 20000,
    .factory = load<Resource::logic>,
};

extern constexpr Method quad_tensor_cuda{
    .id = "quad-tensor-cuda",
    .title = "Tensor cores",
    .summary =
        "The same products of bit matrices as the bit-matrix method, on 1-bit tensor cores. One instruction ANDs and "
        "counts 256 terms of 8 polynomials for 16 streams, and the low bit of a count is the sum over GF(2).",
    .formula = "y = Σ wᵣ · (Aᵣ × Mᵣ mod 2), with Aᵣ and Mᵣ matrices of bits",
    .cost = "135 tensor instructions per 2,048 coefficients over GF(2³²), shared by 16 streams",
    .source = "QUAD Lab, with Karatsuba's method",
    .device = DeviceKind::cuda,
    .fields = quad_fields,
    .needs_bit_tensors = true,
    .constant_time = true,
    .lanes = lanes,
    .relative_speed = 40000,
    .factory = load<Resource::tensor>,
};

}  // namespace quadlab
