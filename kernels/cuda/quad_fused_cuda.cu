// The host's side of fused_kernel.cuh.
#include <algorithm>

#include "kernels/cuda/fused_kernel.cuh"
#include "kernels/cuda/relay.cuh"

namespace quadlab {
namespace {

namespace fused = cuda::fused;
using cuda::blocks_for;
using cuda::Quad;
using fused::block_streams;

constexpr std::array point_fields{gf2_4, gf2_8, gf2_16, gf2_32};

/// A round gives each stream about 2 KiB, which is enough for a copy at full rate.
constexpr std::size_t steps_of_launch(const Shape& shape) {
    return std::clamp<std::size_t>(512 / std::max<std::size_t>(1, shape.output_words()), 1, 64);
}

template <class F>
class FusedEvaluator final : public Evaluator {
public:
    /// The card is selected.
    FusedEvaluator(const Device& device, const System& system, const TermPairs& terms)
        : card_(device.index),
          lanes_(block_streams * device.units),
          shape_(system.shape),
          layout_(lay_out(system.shape, terms)),
          pairs_(terms.pairs()),
          coefficients_(arrange_coefficients(system, terms)),
          sums_(device.units * points * layout_.tiles * cuda::warp_size),
          states_(lanes_ * shape_.state_words()),
          relay_(steps_of_launch(shape_), lanes_ * shape_.output_words()) {
        sums_.clear();
        states_.clear();
    }

    std::string_view implementation() const override { return "CUDA, 1-bit MMA, one kernel"; }
    std::size_t table_bytes() const override { return coefficients_.bytes(); }
    std::optional<Demand> demand() const override {
        return Demand{Resource::tensor, static_cast<double>(shape_.coefficients() * bilinear_rank(F::bits))};
    }

    KernelSeconds iterate(const Batch& batch) const override {
        cuda::select(card_);
        return batch.in_parts(lanes_, [this](const Batch& part) { return iterate_lanes(part); });
    }

private:
    static constexpr unsigned points = fused::points<F>;
    static constexpr std::size_t slab_bytes = points * fused::slab_quads * sizeof(Quad);

    /// The chunks are as few as the card's shared memory allows, and about equal.
    static fused::Layout lay_out(const Shape& shape, const TermPairs& terms) {
        fused::Layout layout{.variables = static_cast<unsigned>(shape.variables),
                             .polynomials = static_cast<unsigned>(shape.polynomials),
                             .state_words = static_cast<unsigned>(shape.state_words()),
                             .output_words = static_cast<unsigned>(shape.output_words()),
                             .groups = static_cast<unsigned>(terms.groups()),
                             .tiles = blocks_for(shape.polynomials, fused::tile_rows),
                             .slabs = blocks_for(terms.pairs().size(), fused::slab_words),
                             .chunk_slabs = 1};
        const std::size_t limit = cuda::attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
        if (shared_bytes(layout) > limit)
            throw TooLarge("32 streams of this size do not fit in the GPU's shared memory");
        const std::size_t fitting = (limit - layout.state_quads<F>() * sizeof(Quad)) / slab_bytes;
        layout.chunk_slabs = blocks_for(layout.slabs, blocks_for(layout.slabs, fitting));
        return layout;
    }

    static std::size_t shared_bytes(const fused::Layout& layout) {
        const std::size_t value_bytes = block_streams * layout.value_stride<F>() * sizeof(fused::Stored<F>);
        return layout.state_quads<F>() * sizeof(Quad) + std::max(value_bytes, layout.chunk_slabs * slab_bytes);
    }

    /// Lane 4g + t holds words 2t and 2t + 1 of a slab, for polynomials g and g + 8 of a tile.
    std::vector<Quad> arrange_coefficients(const System& system, const TermPairs& terms) const {
        std::vector<Quad> table((std::size_t{points} * layout_.tiles * layout_.slabs + 1) * fused::unit_quads);
        for (std::size_t row = 0; row < shape_.polynomials; ++row) {
            for (std::size_t word = 0; word < terms.pairs().size(); ++word) {
                const std::size_t slab = word / fused::slab_words;
                const std::size_t chunk_start = slab - slab % layout_.chunk_slabs;
                const std::size_t slabs = std::min<std::size_t>(layout_.chunk_slabs, layout_.slabs - chunk_start);
                const std::size_t lane = row % 8 * 4 + word % fused::slab_words / 2;
                const auto planes = fused::point_planes<F>(terms.coefficients(system, row, word));
                for (std::size_t i = 0; i < planes.size(); ++i) {
                    const std::size_t unit = chunk_start * points * layout_.tiles +
                                             (i / 4 * layout_.tiles + row / fused::tile_rows) * slabs + slab -
                                             chunk_start;
                    table[unit * fused::unit_quads + i % 4 * cuda::warp_size + lane].words[word % 2 * 2 + row / 8 % 2] =
                        planes[i];
                }
            }
        }
        return table;
    }

    KernelSeconds iterate_lanes(const Batch& batch) const {
        const std::span states(batch.states, batch.streams * shape_.state_words());
        states_.upload(states);
        const KernelSeconds seconds = relay_.run(batch, [&](std::size_t steps, Word* outputs) {
            cuda::launch(fused::run_steps<F>, blocks_for(batch.streams, block_streams),
                         cuda::Block{fused::block_threads, shared_bytes(layout_)}, layout_,
                         {pairs_.data(), coefficients_.data(), sums_.data()}, states_.data(), outputs,
                         static_cast<unsigned>(steps));
        });
        states_.download(states);
        return seconds;
    }

    int card_;
    std::size_t lanes_;
    Shape shape_;
    fused::Layout layout_;
    cuda::Array<TermPair> pairs_;
    cuda::Array<Quad> coefficients_;
    cuda::Array<fused::Sums> sums_;
    cuda::Array<Word> states_;
    cuda::Relay relay_;
};

std::unique_ptr<Evaluator> load_fused_steps(const Target& device, const System& system) {
    cuda::select(device.index);
    return with_fixed_field<1>(system.shape.field, [&]<class F>(F) -> std::unique_ptr<Evaluator> {
        return std::make_unique<FusedEvaluator<F>>(device, system, TermPairs(system.shape, fused::slab_words));
    });
}

}  // namespace

extern constexpr Method quad_fused_cuda{
    .id = "quad-fused-cuda",
    .title = "Fused tensor cores",
    .summary =
        "Each multiprocessor keeps 32 streams in its shared memory for many steps. It forms their monomials there, and "
        "multiplies them by the coefficients on 1-bit tensor cores, so no monomial reaches the card's main memory.",
    .formula = "y = Σ wᵣ · (Aᵣ × Mᵣ mod 2), with Aᵣ and Mᵣ matrices of bits",
    .cost = "135 tensor instructions per 4,096 coefficients over GF(2³²), shared by 8 streams",
    .source = "QUAD Lab, with Karatsuba's and Montgomery's methods",
    .device = DeviceKind::cuda,
    .fields = point_fields,
    .needs_bit_tensors = true,
    .constant_time = true,
    .lanes = block_streams,
    .lanes_per_unit = true,
    .relative_speed = 150000,
    .factory = load_fused_steps,
};

}  // namespace quadlab
