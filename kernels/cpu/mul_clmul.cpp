#include "kernels/api/elementwise.hpp"
#include "kernels/api/tanaka_methods.hpp"
#include "kernels/cpu/carryless.hpp"
#include "kernels/cpu/pipeline.hpp"

namespace quadlab {
namespace {

class CarrylessMultiplier final : public ElementMultiplier {
public:
    explicit CarrylessMultiplier(const Device& device) : loops_(cpu::carryless_loops(device.features)) {}
    std::string_view implementation() const override { return loops_.name; }
    std::optional<Demand> demand() const override { return Demand{Resource::carryless, 1}; }

private:
    void multiply_all(const Element* a, const Element* b, Element* products, std::size_t count) const override {
        loops_.multiply(a, b, products, count);
    }

    cpu::CarrylessLoops loops_;
};

}  // namespace

extern constexpr Method mul_clmul{
    .id = "mul-clmul",
    .title = "Carry-less SIMD",
    .summary =
        "One carry-less instruction forms each 63-bit product. The modulus is so sparse that Barrett's "
        "reduction is only shifts, done on a whole register of products at once.",
    .formula = "q = h + h≫10 + h≫20;  c = l + q·(x²² + x² + x + 1)",
    .cost = "One carry-less multiplication per product, and 11 operations per register to reduce",
    .source = "QUAD Lab, with Barrett's reduction",
    .fields = only_gf2_32,
    .needs = {.carryless = true},
    .constant_time = true,
    .relative_speed = 170,
    .factory = [](const Target& device, Field) -> std::unique_ptr<Multiplier> {
        return std::make_unique<CarrylessMultiplier>(device);
    },
};

extern constexpr Method quad_clmul_pipeline =
    tanaka::pipeline_on_cpu(mul_clmul, "quad-clmul-pipeline", cpu::pipeline<mul_clmul>);

}  // namespace quadlab
