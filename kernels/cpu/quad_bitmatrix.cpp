// 256 streams at once, as products of bit matrices.
//
// The streams are bitsliced. With a BilinearScheme, a polynomial's value is
//     sum over r of weight_r * (sum over terms t of <form_r, coefficient_t> <form_r, monomial_t>),
// and the inner sum is a public matrix (polynomials x terms) times a secret one (terms x streams).
#include <algorithm>

#include "kernels/api/method.hpp"
#include "kernels/api/secret.hpp"
#include "kernels/cpu/four_russians.hpp"
#include "kernels/cpu/sum_program.hpp"
#include "kernels/field/bilinear.hpp"

namespace quadlab {
namespace {

using cpu::Plane;
namespace russians = cpu::four_russians;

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

template <class F>
class BitMatrixEvaluator final : public Evaluator {
public:
    BitMatrixEvaluator(const Device& device, const System& system)
        : simd_(device),
          shape_(system.shape),
          scheme_(derive_bilinear_scheme(shape_.field)),
          forms_(F::bits, scheme_.forms),
          rows_(round_up(shape_.polynomials, rows_per_plane)),
          blocks_(divide_up(shape_.terms(), russians::block_size)),
          selectors_(blocks_ * rank * rows_) {
        for (std::size_t block = 0; block < blocks_; ++block) {
            for (std::size_t row = 0; row < rows_; row += rows_per_plane) {
                simd_.run([&] { load_selectors(system, block, row); });
            }
        }
    }

    std::string_view path() const override { return simd_.name(); }
    std::size_t table_bytes() const override { return std::span(selectors_).size_bytes(); }

    KernelSeconds iterate(const Batch& batch) const override {
        Scratch scratch{SecretVector<Sliced>(shape_.variables + 1), SecretVector<Slots>(russians::groups),
                        SecretVector<russians::Tables>(1), SecretVector<Plane>(rank * rows_),
                        SecretVector<Plane>(shape_.polynomials * F::bits)};
        scratch.x.back()[0] = ~Plane{};
        for (std::size_t first = 0; first < batch.streams; first += Plane::lanes) {
            iterate_lanes(batch.with_streams(first, std::min(Plane::lanes, batch.streams - first)), scratch);
        }
        return 0;
    }

private:
    static constexpr std::size_t rank = bilinear_rank(F::bits);
    static constexpr std::size_t rows_per_plane = sizeof(Plane) / sizeof(russians::Selectors);

    /// One element of each stream.
    using Sliced = std::array<Plane, F::bits>;
    /// The bits, then the forms, of a group of monomials.
    using Slots = std::array<russians::Group, F::bits + rank>;

    struct Scratch {
        SecretVector<Sliced> x;
        SecretVector<Slots> monomials;
        SecretVector<russians::Tables> tables;
        SecretVector<Plane> sums;
        SecretVector<Plane> values;
    };

    /// Selectors are linear in the coefficients, so those of each form are XORs of those of the single bits.
    void load_selectors(const System& system, std::size_t block, std::size_t first_row) {
        std::array<std::array<Element, sizeof(Plane)>, russians::group_size> coefficients;
        for (std::size_t row = 0; row < rows_per_plane; ++row) {
            for (std::size_t t = 0; t < russians::block_size; ++t) {
                coefficients[t % russians::group_size][row * russians::groups + t / russians::group_size] =
                    system.coefficient(first_row + row, block * russians::block_size + t);
            }
        }
        std::array<std::array<Plane, 1>, F::bits + rank> slots;
        for (std::size_t bit = 0; bit < F::bits; ++bit) {
            std::array<std::uint8_t, sizeof(Plane)> bytes;
            for (std::size_t i = 0; i < bytes.size(); ++i) {
                Word byte = 0;
                for (std::size_t t = 0; t < russians::group_size; ++t) byte |= ((coefficients[t][i] >> bit) & 1) << t;
                bytes[i] = static_cast<std::uint8_t>(byte << russians::selector_shift);
            }
            std::memcpy(&slots[bit], &bytes, sizeof bytes);
        }
        forms_.apply(slots.data());
        for (std::size_t form = 0; form < rank; ++form) {
            std::memcpy(&selectors_[(block * rank + form) * rows_ + first_row], &slots[F::bits + form], sizeof(Plane));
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
        for (Slots& slots : scratch.monomials) {
            if (term.j > shape_.variables) return;
            for (std::size_t t = 0; t < russians::group_size && term.j <= shape_.variables; ++t, term.next()) {
                const Sliced monomial = reduce<F>(karatsuba(scratch.x[term.i], scratch.x[term.j]));
                QUADLAB_UNROLL
                for (std::size_t bit = 0; bit < F::bits; ++bit) slots[bit][t] = monomial[bit];
            }
            forms_.apply(slots.data());
        }
    }

    void multiply_block(std::size_t block, Scratch& scratch) const {
        russians::Tables& tables = scratch.tables[0];
        for (std::size_t form = 0; form < rank; ++form) {
            for (std::size_t g = 0; g < russians::groups; ++g) {
                russians::fill(tables[g], scratch.monomials[g][F::bits + form]);
            }
            russians::accumulate(tables, &selectors_[(block * rank + form) * rows_], &scratch.sums[form * rows_],
                                 rows_);
        }
    }

    void apply_weights(Scratch& scratch) const {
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
    Shape shape_;
    BilinearScheme scheme_;
    cpu::SumProgram forms_;
    std::size_t rows_;
    std::size_t blocks_;
    /// Indexed by block, form and row.
    std::vector<russians::Selectors> selectors_;
};

}  // namespace

extern constexpr Method quad_bitmatrix{
    .id = "quad-bitmatrix",
    .title = "Bit matrix",
    .summary =
        "Bitslices 256 streams. A field product is a few ANDs between linear forms, so a step becomes products "
        "of public bit matrices by secret ones, which the Four Russians method does five terms at a time.",
    .formula = "y = Σ wᵣ · (Aᵣ × Mᵣ), with Aᵣ and Mᵣ matrices over GF(2)",
    .cost = "27 table look-ups per coefficient over GF(2³²), shared by 256 streams",
    .source = "QUAD Lab, with Karatsuba's method and that of the Four Russians",
    .fields = quad_fields,
    .constant_time = true,
    .lanes = Plane::lanes,
    .merit = 300,
    .evaluator =
        [](const Device& device, const System& system) {
            return with_fixed_field(system.shape.field, [&]<class F>(F) -> std::unique_ptr<Evaluator> {
                return std::make_unique<BitMatrixEvaluator<F>>(device, system);
            });
        },
};

}  // namespace quadlab
