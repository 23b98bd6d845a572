#include "kernels/api/elementwise.hpp"
#include "kernels/peers/missing.hpp"

#ifdef QUADLAB_WITH_GF_COMPLETE
extern "C" {
#include <gf_complete.h>
}

namespace quadlab {
namespace {

/// The library's default modulus for 32 bits is QUAD Lab's.
class GfCompleteMultiplier final : public ElementMultiplier {
public:
    explicit GfCompleteMultiplier(const Device& device)
        : carry_free_(device.features.carryless && gf_init_hard(&field_, 32, GF_MULT_CARRY_FREE_GK, GF_REGION_DEFAULT,
                                                                GF_DIVIDE_DEFAULT, 0, 0, 0, nullptr, nullptr) != 0) {
        if (!carry_free_ && gf_init_easy(&field_, 32) == 0) throw Error("gf-complete cannot set up GF(2^32)");
    }
    ~GfCompleteMultiplier() override { gf_free(&field_, 1); }

    std::string_view implementation() const override { return carry_free_ ? "CARRY_FREE_GK" : "default"; }

    void multiply_all(const Element* a, const Element* b, Element* products, std::size_t count) const override {
        for (std::size_t i = 0; i < count; ++i) products[i] = field_.multiply.w32(&field_, a[i], b[i]);
    }

private:
    mutable gf_t field_{};
    bool carry_free_;
};

}  // namespace
}  // namespace quadlab
#endif

namespace quadlab {

extern constexpr Method mul_gf_complete{
    .id = "mul-gf-complete",
    .title = "gf-complete",
    .summary =
        "A library for erasure codes. Its carry-less method is used, one call for each product. Its quicker routines "
        "multiply a whole region by one constant, which is another job.",
    .formula = "c = a·b mod f",
    .cost = "A call and three carry-less multiplications for each product",
    .source = "Plank, Miller, Greenan and others, GF-Complete",
    .peer = true,
    .fields = only_gf2_32,
#ifdef QUADLAB_WITH_GF_COMPLETE
    .factory = [](const Target& device, Field) -> std::unique_ptr<Multiplier> {
        return std::make_unique<GfCompleteMultiplier>(device);
    },
#else
    .unavailable = "this copy was built without gf-complete",
    .factory = MultiplierFactory(peers::missing),
#endif
};

}  // namespace quadlab
