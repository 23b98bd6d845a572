// One stream over GF(2^32), at four coefficients per carry-less multiplication.
//
// A row of the table holds two polynomials (see PairRing). Winograd's identity halves the work again:
//     a0 b0 + a1 b1 = (a1 + b0)(a0 + b1) + a0 a1 + b0 b1.
// The sum of the a0 a1 is the row's value at b = 0, known in advance. The sum of the b0 b1 serves every row.
#include "kernels/api/elementwise.hpp"
#include "kernels/cpu/pair_ring.hpp"
#include "kernels/cpu/simd.hpp"

namespace quadlab {
namespace {

class CarrylessEvaluator final : public Evaluator {
public:
    CarrylessEvaluator(const Device& device, const System& system)
        : loops_(cpu::carryless_loops(device.features)),
          simd_(device),
          shape_(system.shape),
          rows_(round_up(divide_up(shape_.polynomials, 2), cpu::CarrylessLoops::row_unit)),
          terms_(round_up(shape_.terms(), unit)),
          table_(rows_ * terms_ / unit),
          offsets_(rows_) {
        // Over GF(2^32) a coefficient is a word. An odd polynomial out is paired with itself.
        const std::size_t terms = shape_.terms();
        for (std::size_t polynomial = 0; polynomial < shape_.polynomials; polynomial += 2) {
            const Word* const first = &system.coefficients[polynomial * terms];
            const Word* const second = polynomial + 1 < shape_.polynomials ? first + terms : first;
            for (std::size_t term = 0; term < terms; ++term) {
                const std::size_t position = cpu::winograd_position(polynomial / 2, term, terms_);
                table_[position / unit].entries[position % unit] = pairs_.from_public_pair(first[term], second[term]);
            }
        }
        const std::vector<std::uint64_t> zeros(terms_);
        loops_.winograd(pairs_.ring(), table_[0].entries.data(), rows_, zeros.data(), terms_, offsets_.data());
    }

    std::string_view implementation() const override { return loops_.name; }
    std::size_t table_bytes() const override { return std::span(table_).size_bytes(); }
    std::optional<Demand> demand() const override {
        return Demand{Resource::carryless, static_cast<double>(shape_.coefficients()) / 4};
    }

    KernelSeconds iterate(const Batch& batch) const override {
        Scratch scratch{SecretVector<std::uint64_t>(batch.shape.variables + 1 + unit),
                        SecretVector<std::uint64_t>(terms_ + unit), SecretVector<std::uint64_t>(rows_)};
        iterate_each_stream(batch, [&](std::span<const Element> x, std::span<Element> values) {
            simd_.run([&] { evaluate(x, values, scratch); });
        });
        return 0;
    }

private:
    static constexpr std::size_t unit = cpu::CarrylessLoops::unit;

    struct alignas(64) Line {
        std::array<std::uint64_t, unit> entries;
    };

    struct Scratch {
        SecretVector<std::uint64_t> x, monomials, sums;
    };

    void evaluate(std::span<const Element> x, std::span<Element> values, Scratch& scratch) const {
        for (std::size_t i = 0; i < x.size(); ++i) scratch.x[i] = pairs_.from_element(x[i]);

        // Each column overwrites what the one before wrote past its end. The last writes zeros there.
        for (std::size_t j = 0; j < x.size(); ++j) {
            loops_.scale(pairs_.ring(), scratch.x.data(), scratch.x[j], &scratch.monomials[j * (j + 1) / 2], j + 1);
        }
        const std::uint64_t shared = loops_.pair_sum(pairs_.ring(), scratch.monomials.data(), terms_);
        loops_.winograd(pairs_.ring(), table_[0].entries.data(), rows_, scratch.monomials.data(), terms_,
                        scratch.sums.data());

        for (std::size_t i = 0; i < values.size(); i += 2) {
            const std::uint64_t pair = pairs_.to_pair(scratch.sums[i / 2] ^ offsets_[i / 2] ^ shared);
            values[i] = static_cast<Element>(pair);
            if (i + 1 < values.size()) values[i + 1] = static_cast<Element>(pair >> 32);
        }
    }

    const cpu::PairRing& pairs_ = cpu::PairRing::instance();
    cpu::CarrylessLoops loops_;
    cpu::Simd simd_;
    Shape shape_;
    std::size_t rows_;
    std::size_t terms_;
    std::vector<Line> table_;
    std::vector<std::uint64_t> offsets_;
};

}  // namespace

extern constexpr Method quad_clmul{
    .id = "quad-clmul",
    .title = "Packed carry-less",
    .summary =
        "Packs two polynomials into each 64-bit operand by the Chinese remainder theorem, halves the "
        "multiplications again with Winograd's inner product, and reduces once per pair of polynomials.",
    .formula = "a₀b₀ + a₁b₁ = (a₀+b₁)(a₁+b₀) + a₀a₁ + b₀b₁",
    .cost = "One carry-less multiplication per four coefficients",
    .source = "QUAD Lab, with Winograd's inner product",
    .fields = only_gf2_32,
    .needs = {.carryless = true},
    .constant_time = true,
    .relative_speed = 220,
    .factory = [](const Target& device, const System& system) -> std::unique_ptr<Evaluator> {
        return std::make_unique<CarrylessEvaluator>(device, system);
    },
};

}  // namespace quadlab
