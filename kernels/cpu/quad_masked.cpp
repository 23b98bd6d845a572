// One stream over any field, in constant time, with nothing but AND and XOR.
//
// A term's column is the packed vector of its coefficients in all polynomials. The values are the sum of
// monomial * column, which is the sum over b of x^b times the columns whose monomial has bit b set.
#include "kernels/api/elementwise.hpp"
#include "kernels/cpu/simd.hpp"
#include "kernels/field/bitslice.hpp"

namespace quadlab {
namespace {

using cpu::Plane;

class MaskedEvaluator final : public Evaluator {
public:
    MaskedEvaluator(const Device& device, const System& system)
        : simd_(device),
          field_(system.shape.field),
          column_planes_(divide_up(system.shape.polynomials * field_.bits, Plane::lanes)),
          blocks_(divide_up(system.shape.terms(), block_terms)),
          table_(blocks_ * column_planes_),
          coefficient_bits_(system.shape.coefficients() * field_.bits) {
        field_.bits == 1 ? load_bits(system) : load_elements(system);
    }

    std::string_view implementation() const override { return simd_.name(); }
    std::size_t table_bytes() const override { return std::span(table_).size_bytes(); }
    std::optional<Demand> demand() const override {
        return Demand{Resource::logic, static_cast<double>(coefficient_bits_ * field_.bits)};
    }

    KernelSeconds iterate(const Batch& batch) const override {
        SecretVector<Element> monomials(blocks_ * block_terms);
        SecretVector<Word> sums(field_.bits * column_planes_ * Plane::words);
        iterate_each_stream(batch, [&](std::span<const Element> x, std::span<Element> values) {
            simd_.run([&] { list_monomials(x, monomials); });
            simd_.run([&] { add_columns(monomials, sums); });
            combine(sums, values);
        });
        return 0;
    }

private:
    static constexpr std::size_t block_terms = 64;
    /// The same 256 bits of each column of a block.
    using Tile = std::array<Plane, block_terms>;

    Plane& plane(std::size_t term, std::size_t part) {
        return table_[term / block_terms * column_planes_ + part][term % block_terms];
    }

    void load_elements(const System& system) {
        std::vector<Word> column(column_planes_ * Plane::words);
        for (std::size_t term = 0; term < system.shape.terms(); ++term) {
            std::ranges::fill(column, 0);
            for (std::size_t row = 0; row < system.shape.polynomials; ++row) {
                add_element(field_, column, row, system.coefficient(row, term));
            }
            for (std::size_t part = 0; part < column_planes_; ++part) {
                std::memcpy(&plane(term, part), &column[part * Plane::words], sizeof(Plane));
            }
        }
    }

    /// Loads the columns over GF(2), where one transposition moves 32 terms of 256 polynomials.
    void load_bits(const System& system) {
        for (std::size_t part = 0; part < column_planes_; ++part) {
            for (std::size_t term = 0; term < system.shape.terms(); term += word_bits) {
                std::array<Plane, word_bits> rows;
                for (std::size_t row = 0; row < Plane::lanes; ++row) {
                    rows[row % word_bits].v[row / word_bits] = system.coefficient_bits(part * Plane::lanes + row, term);
                }
                transpose(rows);
                std::ranges::copy(rows, &plane(term, part));
            }
        }
    }

    void list_monomials(std::span<const Element> x, std::span<Element> monomials) const {
        const Field field = field_;
        std::ranges::fill(monomials, 0);
        for (std::size_t j = 0; j < x.size(); ++j) {
            Element* const column = &monomials[j * (j + 1) / 2];
            Element multiple = x[j];
            for (std::size_t bit = 0; bit < field.bits; ++bit, multiple = times_x(field, multiple)) {
                for (std::size_t i = 0; i <= j; ++i) column[i] ^= spread(x[i] >> bit) & multiple;
            }
        }
    }

    void add_columns(std::span<const Element> monomials, std::span<Word> sums) const {
        std::ranges::fill(sums, 0);
        for (std::size_t block = 0; block < blocks_; ++block) {
            for (std::size_t bit = 0; bit < field_.bits; ++bit) {
                std::array<Word, block_terms> masks;
                for (std::size_t t = 0; t < block_terms; ++t) {
                    masks[t] = spread(monomials[block * block_terms + t] >> bit);
                }
                for (std::size_t part = 0; part < column_planes_; ++part) {
                    const Tile& tile = table_[block * column_planes_ + part];
                    Plane sum{};
                    for (std::size_t t = 0; t < block_terms; t += 2) {
                        sum ^= (tile[t] & masks[t]) ^ (tile[t + 1] & masks[t + 1]);
                    }
                    Word* const words = &sums[(bit * column_planes_ + part) * Plane::words];
                    for (std::size_t w = 0; w < Plane::words; ++w) words[w] ^= sum.v[w];
                }
            }
        }
    }

    /// Horner's rule over the bits of the monomials.
    void combine(std::span<const Word> sums, std::span<Element> values) const {
        std::ranges::fill(values, 0);
        for (std::size_t bit = field_.bits; bit-- > 0;) {
            const auto sum = sums.subspan(bit * column_planes_ * Plane::words);
            for (std::size_t row = 0; row < values.size(); ++row) {
                values[row] = times_x(field_, values[row]) ^ read_element(field_, sum, row);
            }
        }
    }

    cpu::Simd simd_;
    Field field_;
    std::size_t column_planes_;
    std::size_t blocks_;
    std::vector<Tile> table_;
    std::size_t coefficient_bits_;
};

}  // namespace

extern constexpr Method quad_masked{
    .id = "quad-masked",
    .title = "Masked columns",
    .summary =
        "Keeps each term's coefficients in all polynomials side by side, and adds that column under a mask for "
        "each bit of its monomial. It needs no special instruction, and serves every field.",
    .formula = "y = Σ xᵇ · Σ (bit b of monomial t) ∧ columnₜ",
    .cost = "Over GF(2ᵏ), k ANDs and XORs per 256 bits of coefficients",
    .source = "QUAD Lab",
    .fields = quad_fields,
    .any_modulus = true,
    .constant_time = true,
    .relative_speed = 22,
    .factory = [](const Target& device, const System& system) -> std::unique_ptr<Evaluator> {
        return std::make_unique<MaskedEvaluator>(device, system);
    },
};

}  // namespace quadlab
