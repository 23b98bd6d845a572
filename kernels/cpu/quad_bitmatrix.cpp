// 256 streams at once, as products of bit matrices.
//
// The streams are bitsliced. With a BilinearScheme, a polynomial's value is
//     sum over r of weight_r * (sum over terms t of <form_r, coefficient_t> <form_r, monomial_t>),
// and the inner sum is a public matrix (polynomials x terms) times a secret one (terms x streams).
#include <algorithm>
#include <mutex>

#include "kernels/api/method.hpp"
#include "kernels/api/secret.hpp"
#include "kernels/cpu/block_products.hpp"
#include "kernels/cpu/sum_program.hpp"
#include "kernels/field/bilinear.hpp"

namespace quadlab {
namespace {

using cpu::block_groups;
using cpu::Plane;

/// Plane b gets bit b of each stream's packed vector, which vector_of(stream) gives.
template <class VectorOf>
void slice(std::size_t streams, const VectorOf& vector_of, std::span<Plane> planes) {
    for (std::size_t word = 0; word * word_bits < planes.size(); ++word) {
        std::array<Plane, word_bits> tile{};
        for (std::size_t s = 0; s < streams; ++s) tile[s / Plane::words].v[s % Plane::words] = vector_of(s)[word];
        transpose(tile);
        const auto rest = planes.subspan(word * word_bits);
        std::copy_n(tile.begin(), std::min(word_bits, rest.size()), rest.begin());
    }
}

template <class VectorOf>
void unslice(std::span<const Plane> planes, std::size_t streams, const VectorOf& vector_of) {
    for (std::size_t word = 0; word * word_bits < planes.size(); ++word) {
        std::array<Plane, word_bits> tile{};
        const auto rest = planes.subspan(word * word_bits);
        std::copy_n(rest.begin(), std::min(word_bits, rest.size()), tile.begin());
        transpose(tile);
        for (std::size_t s = 0; s < streams; ++s) vector_of(s)[word] = tile[s / Plane::words].v[s % Plane::words];
    }
}

template <class F, class Product>
class BitMatrixEvaluator final : public Evaluator {
public:
    BitMatrixEvaluator(const Device& device, const System& system)
        : simd_(device),
          product_(device),
          shape_(system.shape),
          rows_(round_up(shape_.polynomials, tile_rows)),
          blocks_(divide_up(shape_.terms(), block_terms)),
          selectors_(blocks_ * rank * rows_ * block_groups) {
        std::vector<Tile> slots(F::bits + rank);
        for (std::size_t block = 0; block < blocks_; ++block) {
            for (std::size_t row = 0; row < rows_; row += tile_rows) load_selectors(system, block, row, slots);
        }
    }

    std::string_view path() const override { return product_.name(); }
    std::size_t table_bytes() const override { return selectors_.size(); }

    std::optional<Demand> demand() const override {
        const auto [resource, amount] = Product::demand_per_bit;
        return Demand{resource, amount * static_cast<double>(shape_.coefficients() * rank)};
    }

    KernelSeconds iterate(const Batch& batch) const override {
        Scratch scratch = take_scratch();
        for (std::size_t first = 0; first < batch.streams; first += Plane::lanes) {
            iterate_lanes(batch.with_streams(first, std::min(Plane::lanes, batch.streams - first)), scratch);
        }
        const std::scoped_lock lock(mutex_);
        spare_scratch_.push_back(std::move(scratch));
        return 0;
    }

private:
    static constexpr std::size_t rank = bilinear_rank(F::bits);
    /// A value's bits, then its forms.
    static constexpr std::size_t slot_count = F::bits + rank;
    static constexpr std::size_t group_size = Product::group_size;
    static constexpr std::size_t block_terms = block_groups * group_size;
    static constexpr std::size_t tile_rows = 16;
    static constexpr std::size_t tile_bytes = tile_rows * block_groups;

    /// One element of each stream.
    using Sliced = std::array<Plane, F::bits>;
    using Group = typename Product::Group;
    /// The selectors of `tile_rows` rows for one block.
    using Tile = std::array<Plane, tile_bytes / sizeof(Plane)>;

    struct Scratch {
        SecretVector<Sliced> x;
        /// Indexed by group and slot.
        SecretVector<Group> monomials;
        SecretVector<typename Product::Scratch> product;
        SecretVector<Plane> sums;
        SecretVector<Plane> values;
    };

    /// A megabyte from the system for every call would cost page faults, and make the threads wait for each other.
    Scratch take_scratch() const {
        if (const std::scoped_lock lock(mutex_); !spare_scratch_.empty()) {
            Scratch scratch = std::move(spare_scratch_.back());
            spare_scratch_.pop_back();
            return scratch;
        }
        Scratch scratch{SecretVector<Sliced>(shape_.variables + 1), SecretVector<Group>(block_groups * slot_count),
                        SecretVector<typename Product::Scratch>(1), SecretVector<Plane>(rank * rows_),
                        SecretVector<Plane>(shape_.state_bits() + shape_.output_bits())};
        scratch.x.back()[0] = ~Plane{};
        return scratch;
    }

    /// Slot b gets the selectors of bit b of the coefficients.
    static void select_bits(const System& system, std::size_t block, std::size_t first_row, std::span<Tile> slots) {
        for (std::size_t row = 0; row < tile_rows; ++row) {
            for (std::size_t g = 0; g < block_groups; ++g) {
                const std::size_t term = block * block_terms + g * group_size;
                const auto put = [&](std::size_t slot, Word bits) {
                    reinterpret_cast<std::uint8_t*>(&slots[slot])[Product::position(row, g)] =
                        static_cast<std::uint8_t>(bits << Product::selector_shift);
                };
                if constexpr (F::bits == 1) {
                    put(0, system.coefficient_bits(first_row + row, term) % (1U << group_size));
                } else {
                    std::array<Element, 8> coefficients{};
                    for (std::size_t t = 0; t < group_size; ++t)
                        coefficients[t] = system.coefficient(first_row + row, term + t);
                    transpose(coefficients);
                    for (std::size_t bit = 0; bit < F::bits; ++bit) put(bit, coefficients[bit % 8] >> (bit / 8 * 8));
                }
            }
        }
    }

    /// Selectors are linear in the coefficients, so those of each form are XORs of those of the single bits.
    void load_selectors(const System& system, std::size_t block, std::size_t first_row, std::span<Tile> slots) {
        select_bits(system, block, first_row, slots);
        forms_.apply(slots.data());
        for (std::size_t form = 0; form < rank; ++form) {
            std::memcpy(&selectors_[((block * rank + form) * rows_ + first_row) * block_groups], &slots[F::bits + form],
                        tile_bytes);
        }
    }

    void iterate_lanes(const Batch& batch, Scratch& scratch) const {
        const auto state = std::span(scratch.values).first(shape_.state_bits());
        const auto output = std::span(scratch.values).subspan(shape_.state_bits());
        const auto state_of = [&](std::size_t stream) { return batch.state(stream); };
        simd_.run([&] { slice(batch.streams, state_of, state); });
        for (std::size_t step = 0; step < batch.steps; ++step) {
            std::memcpy(scratch.x.data(), state.data(), state.size_bytes());
            evaluate(scratch);
            simd_.run([&] { unslice(output, batch.streams, [&](std::size_t s) { return batch.output(s, step); }); });
        }
        simd_.run([&] { unslice(state, batch.streams, state_of); });
    }

    void evaluate(Scratch& scratch) const {
        std::ranges::fill(scratch.sums, Plane{});
        Term term;
        for (std::size_t block = 0; block < blocks_; ++block) {
            simd_.run([&] { list_monomials(term, scratch); });
            simd_.run([&] { multiply_block(block, scratch); });
        }
        simd_.run([&] { apply_weights(scratch); });
    }

    /// The forms of the next block of monomials. Past the last term the slots keep old values, which no selector picks.
    void list_monomials(Term& term, Scratch& scratch) const {
        for (std::size_t g = 0; g < block_groups && term.j <= shape_.variables; ++g) {
            Group* const slots = &scratch.monomials[g * slot_count];
            for (std::size_t t = 0; t < group_size && term.j <= shape_.variables; ++t, term.next()) {
                const Sliced monomial = reduce<F>(karatsuba(scratch.x[term.i], scratch.x[term.j]));
                QUADLAB_UNROLL
                for (std::size_t bit = 0; bit < F::bits; ++bit) slots[bit][t] = monomial[bit];
            }
            for (std::size_t bit = 0; bit < F::bits; ++bit) Product::arrange_secret(slots[bit]);
            forms_.apply(slots);
        }
    }

    void multiply_block(std::size_t block, Scratch& scratch) const {
        for (std::size_t form = 0; form < rank; ++form) {
            product_.accumulate(&selectors_[(block * rank + form) * rows_ * block_groups],
                                &scratch.monomials[F::bits + form], slot_count,
                                {&scratch.sums[form * rows_], shape_.polynomials}, scratch.product[0]);
        }
    }

    void apply_weights(Scratch& scratch) const {
        Product::restore_sums(scratch.sums);
        std::ranges::fill(scratch.values, Plane{});
        for (std::size_t row = 0; row < shape_.polynomials; ++row) {
            Plane* const value = &scratch.values[row * F::bits];
            for (std::size_t form = 0; form < rank; ++form) {
                const Plane sum = scratch.sums[form * rows_ + row];
                for (Element bits = scheme_.weights[form]; bits != 0; bits &= bits - 1) {
                    value[std::countr_zero(bits)] ^= sum;
                }
            }
        }
    }

    cpu::Simd simd_;
    Product product_;
    Shape shape_;
    BilinearScheme scheme_ = derive_bilinear_scheme(F::field);
    cpu::SumProgram forms_{F::bits, scheme_.forms};
    std::size_t rows_;
    std::size_t blocks_;
    /// Indexed by block, form and the product's position.
    std::vector<std::uint8_t> selectors_;
    mutable std::mutex mutex_;
    mutable std::vector<Scratch> spare_scratch_;
};

}  // namespace

extern constexpr Method quad_bitmatrix{
    .id = "quad-bitmatrix",
    .title = "Bit matrix",
    .summary =
        "Bitslices 256 streams. A field product is a few ANDs between linear forms, so a step becomes products "
        "of public bit matrices by secret ones, which the Four Russians method does five terms at a time, and GFNI "
        "eight by eight.",
    .formula = "y = Σ wᵣ · (Aᵣ × Mᵣ), with Aᵣ and Mᵣ matrices over GF(2)",
    .cost = "27 table look-ups per coefficient over GF(2³²), shared by 256 streams",
    .source = "QUAD Lab, with Karatsuba's method and that of the Four Russians",
    .fields = quad_fields,
    .constant_time = true,
    .lanes = Plane::lanes,
    .merit = 390,
    .evaluator =
        [](const Device& device, const System& system) {
            return with_fixed_ring(system.shape.field, [&]<class F>(F) -> std::unique_ptr<Evaluator> {
                if (device.features.gfni)
                    return std::make_unique<BitMatrixEvaluator<F, cpu::AffineProduct>>(device, system);
                return std::make_unique<BitMatrixEvaluator<F, cpu::FourRussians>>(device, system);
            });
        },
};

}  // namespace quadlab
