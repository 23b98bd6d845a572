#include <algorithm>
#include <cstring>

#include "kernels/api/method.hpp"
#include "kernels/cpu/simd.hpp"
#include "kernels/field/bitslice.hpp"

namespace quadlab {
namespace {

using cpu::Plane;

class BitslicedMultiplier final : public Multiplier {
public:
    explicit BitslicedMultiplier(const Device& device) : simd_(device) {}
    std::string_view path() const override { return simd_.name(); }

    void set_operands(std::span<const Element> a, std::span<const Element> b) override {
        slice(a, a_);
        slice(b, b_);
        products_.resize(a_.size());
    }

    KernelSeconds multiply() override {
        simd_.run([&] {
            for (std::size_t i = 0; i < a_.size(); ++i) products_[i] = reduce<Gf2To32>(schoolbook(a_[i], b_[i]));
        });
        return 0;
    }

    void get_products(std::span<Element> products) override {
        transpose_all(products_);
        std::memcpy(products.data(), products_.data(), products.size_bytes());
    }

private:
    /// 256 elements.
    using Group = std::array<Plane, gf2_32.bits>;

    void slice(std::span<const Element> elements, std::vector<Group>& groups) const {
        groups.resize(divide_up(elements.size(), Plane::lanes));
        std::memcpy(groups.data(), elements.data(), elements.size_bytes());
        transpose_all(groups);
    }

    void transpose_all(std::vector<Group>& groups) const {
        simd_.run([&] {
            for (Group& group : groups) transpose(group);
        });
    }

    cpu::Simd simd_;
    std::vector<Group> a_, b_, products_;
};

}  // namespace

extern constexpr Method mul_polynomial_bitsliced{
    .id = "mul-polynomial-bitsliced",
    .title = "Bitsliced polynomial",
    .summary =
        "Stores bit i of 32 elements in word i, so that one AND or XOR serves 32 schoolbook products; eight "
        "such words share a register. Slicing and unslicing are timed apart.",
    .formula = "cₜ = Σ aᵢ ∧ bⱼ over i + j = t, then mod f",
    .cost = "1,024 ANDs and about 1,100 XORs per 32 products",
    .source = "Tanaka, Yasuda and Sakurai, 2014, section 6.6",
    .fields = only_gf2_32,
    .constant_time = true,
    .merit = 30,
    .multiplier = [](const Device& device, Field) -> std::unique_ptr<Multiplier> {
        return std::make_unique<BitslicedMultiplier>(device);
    },
};

}  // namespace quadlab
