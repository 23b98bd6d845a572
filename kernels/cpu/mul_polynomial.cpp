#include "kernels/api/elementwise.hpp"
#include "kernels/cpu/simd.hpp"

namespace quadlab {
namespace {

class PolynomialMultiplier final : public ElementMultiplier {
public:
    explicit PolynomialMultiplier(const Device& device) : simd_(device) {}
    std::string_view path() const override { return simd_.name(); }

private:
    // Horner's rule is a chain of 32 dependent steps, so a group of products advances together to fill the pipeline.
    void multiply_all(const Element* a, const Element* b, Element* products, std::size_t count) const override {
        simd_.run([=] {
            for (std::size_t first = 0; first < count; first += padding) {
                std::array<Element, padding> sums{};
                for (std::size_t bit = gf2_32.bits; bit-- > 0;) {
                    for (std::size_t i = 0; i < padding; ++i) {
                        sums[i] = times_x(gf2_32, sums[i]) ^ (spread(b[first + i] >> bit) & a[first + i]);
                    }
                }
                std::ranges::copy(sums, products + first);
            }
        });
    }

    cpu::Simd simd_;
};

}  // namespace

extern constexpr Method mul_polynomial{
    .id = "mul-polynomial",
    .title = "Polynomial basis",
    .summary =
        "Walks through the 32 bits of one operand, shifting the sum, reducing it and adding the other operand "
        "under a mask. It needs no table and no conversion.",
    .formula = "c ← c·x mod f + bᵢ·a, for i = 31 … 0",
    .cost = "32 masked shift-and-add steps per product",
    .source = "Tanaka, Yasuda and Sakurai, 2014, section 6.2",
    .fields = only_gf2_32,
    .constant_time = true,
    .merit = 8,
    .multiplier = [](const Device& device, Field) -> std::unique_ptr<Multiplier> {
        return std::make_unique<PolynomialMultiplier>(device);
    },
};

}  // namespace quadlab
