// A step of 256 bitsliced streams over any field. With a BilinearScheme, a polynomial's value is
//     sum over r of weight_r * (sum over terms t of <form_r, coefficient_t> <form_r, monomial_t>),
// and the inner sum is a public matrix (polynomials x terms) times a secret one (terms x streams).
#pragma once

#include "kernels/api/secret.hpp"
#include "kernels/cpu/block_products.hpp"
#include "kernels/cpu/coefficient_planes.hpp"

namespace quadlab::cpu {

/// The terms go by in passes of a few blocks. A pass lists its monomials, four planes for a point, which stay in the
/// second cache. Then it takes the forms in turn, so that one form's sums stay in the first cache.
template <class Product>
class MonomialStep {
public:
    static constexpr Demand demand_per_bit = Product::demand_per_bit;

    struct Scratch {
        /// The variables' values, and then the polynomials'.
        SecretVector<Plane> values;
        SecretVector<Plane> monomials;
        SecretVector<Plane> sums;
        SecretVector<typename Product::Scratch> product;
    };

    MonomialStep(const Device& device, const System& system)
        : simd_(device),
          product_(device),
          shape_(system.shape),
          arithmetic_(load_point_arithmetic(device, shape_.field)),
          rows_(round_up(shape_.polynomials, Product::row_unit)),
          blocks_(divide_up(shape_.terms(), block_terms)),
          pass_blocks_(
              std::clamp<std::size_t>(pass_bytes / (arithmetic_->planes() * block_terms * sizeof(Plane)), 1, blocks_)),
          selectors_(arithmetic_->rank() * blocks_ * block_planes()) {
        CoefficientPlanes coefficients(device, system, *arithmetic_);
        for (std::size_t row = 0; row < shape_.polynomials; ++row) {
            coefficients.load(row);
            for (std::size_t block = 0; block < blocks_; ++block) select(coefficients, row, block);
        }
        // Selectors are linear in the coefficients, like the forms.
        for (std::size_t first = 0; first < blocks_; first += pass_blocks_) {
            const std::size_t count = blocks_of_pass(first) * block_planes();
            simd_.run([&] { complete_forms({&selectors_[offset(first, 0)], count}, arithmetic_->rank(), count); });
        }
    }

    std::string_view name() const { return product_.name(); }
    std::size_t table_bytes() const { return std::span(selectors_).size_bytes(); }

    Scratch allocate() const {
        const std::size_t planes = arithmetic_->planes();
        return {SecretVector<Plane>(planes * value_stride()), SecretVector<Plane>(planes * monomial_stride()),
                SecretVector<Plane>(arithmetic_->rank() * sum_stride()), SecretVector<typename Product::Scratch>(1)};
    }

    /// Both x and y hold elements, each as its planes in a row.
    void evaluate(const Plane* x, Plane* y, Scratch& scratch) const {
        const Sliced<Plane> values{scratch.values.data(), value_stride()};
        const Sliced<Plane> monomials{scratch.monomials.data(), monomial_stride()};
        const Sliced<Plane> sums{scratch.sums.data(), sum_stride()};
        arithmetic_->enter(x, shape_.variables + 1, values);
        Term term;
        for (std::size_t first = 0; first < blocks_; first += pass_blocks_) {
            // Past the last term the planes keep old values, which no selector picks.
            const std::size_t count = std::min(pass_blocks_ * block_terms, shape_.terms() - first * block_terms);
            term = arithmetic_->monomials(values, term, count, monomials);
            simd_.run([&] { multiply_pass(first, monomials, sums, scratch); });
        }
        arithmetic_->fold(sums, rows_, values);
        simd_.run([&] {
            for (std::size_t plane = 0; plane < arithmetic_->planes(); ++plane)
                Product::restore_sums({values[plane], rows_});
        });
        arithmetic_->leave(values, shape_.polynomials, y);
    }

private:
    static constexpr std::size_t group_size = Product::group_size;
    static constexpr std::size_t block_groups = Product::block_groups;
    static constexpr std::size_t block_terms = block_groups * group_size;
    /// The monomials of a pass. Few CPUs have a smaller second cache than 256 KiB.
    static constexpr std::size_t pass_bytes = 160 << 10;

    /// A stride of an odd number of cache lines spreads an entry's planes over the cache's sets.
    static constexpr std::size_t spread_out(std::size_t planes) { return round_up(planes, 4) + 2; }
    std::size_t value_stride() const { return spread_out(std::max(shape_.variables + 1, rows_)); }
    std::size_t monomial_stride() const { return spread_out(pass_blocks_ * block_terms); }
    std::size_t sum_stride() const { return spread_out(rows_); }

    /// The room that the selectors of one form of one block take.
    std::size_t block_planes() const { return rows_ * block_groups / sizeof(Plane); }
    std::size_t blocks_of_pass(std::size_t first) const { return std::min(pass_blocks_, blocks_ - first); }

    /// The selectors lie in the order of their use: by pass, form, block and the product's position.
    std::size_t offset(std::size_t block, std::size_t form) const {
        const std::size_t first = block - block % pass_blocks_;
        return (first * arithmetic_->rank() + form * blocks_of_pass(first) + block - first) * block_planes();
    }

    void select(const CoefficientPlanes& coefficients, std::size_t row, std::size_t block) {
        const std::size_t form_bytes = (offset(block, 1) - offset(block, 0)) * sizeof(Plane);
        std::uint8_t* const first = bytes_of(&selectors_[offset(block, 0)]) + Product::position(row, 0);
        for (std::size_t plane = 0; plane < arithmetic_->planes(); ++plane) {
            std::uint8_t* const selectors = first + form_of_plane(plane) * form_bytes;
            for (std::size_t group = 0; group < block_groups; group += 8) {
                const std::uint64_t bits = coefficients.bits(plane, block * block_terms + group * group_size);
                QUADLAB_UNROLL
                for (std::size_t g = 0; g < 8; ++g) {
                    const std::uint64_t selector = (bits >> (g * group_size)) % (1U << group_size);
                    selectors[Product::position(0, group + g) - Product::position(0, 0)] =
                        static_cast<std::uint8_t>(selector << Product::selector_shift);
                }
            }
        }
    }

    void multiply_pass(std::size_t first, Sliced<Plane> monomials, Sliced<Plane> sums, Scratch& scratch) const {
        const std::size_t blocks = blocks_of_pass(first);
        for (std::size_t plane = 0; plane < arithmetic_->planes(); ++plane)
            Product::arrange_secret({monomials[plane], blocks * block_terms});
        const Plane* selectors = &selectors_[offset(first, 0)];
        for (std::size_t form = 0; form < arithmetic_->rank(); ++form) {
            if (first == 0) std::fill_n(sums[form], rows_, Plane{});
            for (std::size_t block = 0; block < blocks; ++block, selectors += block_planes()) {
                const Sliced<Plane> point{monomials[first_plane_of(form)] + block * block_terms, monomials.stride};
                product_.accumulate(bytes_of(selectors), point, form, {sums[form], rows_}, scratch.product[0]);
            }
        }
    }

    Simd simd_;
    Product product_;
    Shape shape_;
    std::unique_ptr<PointArithmetic> arithmetic_;
    std::size_t rows_;
    std::size_t blocks_;
    std::size_t pass_blocks_;
    std::vector<Plane> selectors_;
};

}  // namespace quadlab::cpu
