// Plain elements from memory to memory, with the slicing done in registers.
#include "kernels/cuda/multipliers.cuh"

namespace quadlab {
namespace {

struct FusedProduct {
    static std::optional<Basis> basis() { return std::nullopt; }

    static constexpr Planes<Word> multiply(const Planes<Word>& a, const Planes<Word>& b) {
        Planes<Word> products = reduce<Gf2To32>(karatsuba(slice_elements<Gf2To32>(a), slice_elements<Gf2To32>(b)));
        transpose(products);
        return products;
    }
};

std::unique_ptr<Multiplier> load_fused(const Target& device, Field /*field*/) {
    return std::make_unique<cuda::SlicedMultiplier<FusedProduct>>(device, cuda::Grouping::plain);
}

}  // namespace

extern constexpr Method mul_fused_cuda{
    .id = "mul-fused-cuda",
    .title = "Fused bitslicing",
    .summary =
        "Each thread reads 32 pairs of plain elements, slices them in its registers, multiplies by Karatsuba's "
        "method and slices back. So memory is passed once, with no conversion before or after.",
    .formula = "c = transpose(transpose(a) · transpose(b) mod f)",
    .cost = "12 bytes of memory traffic per product",
    .source = "QUAD Lab, with Karatsuba's method",
    .device = DeviceKind::cuda,
    .fields = only_gf2_32,
    .constant_time = true,
    .lanes = std::size_t{1} << 24,
    .relative_speed = 12000,
    .factory = load_fused,
};

}  // namespace quadlab
