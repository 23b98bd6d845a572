#include "kernels/peers/missing.hpp"

#ifdef QUADLAB_WITH_NTL
#include <NTL/GF2X.h>
#include <NTL/version.h>

#include <algorithm>

namespace quadlab {
namespace {

template <class Unsigned>
NTL::GF2X to_polynomial(Unsigned bits) {
    return NTL::GF2XFromBytes(reinterpret_cast<const unsigned char*>(&bits), sizeof bits);
}

/// MulMod is what NTL's GF2E calls, without the modulus that GF2E keeps for each thread.
class NtlMultiplier final : public Multiplier {
public:
    std::string_view implementation() const override { return "NTL " NTL_VERSION; }

    void set_operands(std::span<const Element> a, std::span<const Element> b) override {
        for (auto* array : {&a_, &b_, &products_}) array->resize(a.size());
        std::ranges::transform(a, a_.begin(), to_polynomial<Element>);
        std::ranges::transform(b, b_.begin(), to_polynomial<Element>);
    }

    KernelSeconds multiply(const std::stop_token& /*stop*/) override {
        for (std::size_t i = 0; i < a_.size(); ++i) NTL::MulMod(products_[i], a_[i], b_[i], modulus_);
        return 0;
    }

    void get_products(std::span<Element> products) override {
        for (std::size_t i = 0; i < products.size(); ++i) {
            NTL::BytesFromGF2X(reinterpret_cast<unsigned char*>(&products[i]), products_[i], sizeof(Element));
        }
    }

private:
    NTL::GF2XModulus modulus_{to_polynomial(gf2_32.modulus)};
    std::vector<NTL::GF2X> a_, b_, products_;
};

}  // namespace
}  // namespace quadlab
#endif

namespace quadlab {

extern constexpr Method mul_ntl{
    .id = "mul-ntl",
    .title = "NTL",
    .summary =
        "A library for number theory. Its polynomials over GF(2) may have any length, and it pays for that on words as "
        "short as these. Converting to its type is timed apart.",
    .formula = "c = MulMod(a, b, f)",
    .cost = "A general polynomial product and a remainder for each product",
    .source = "Shoup, NTL",
    .peer = true,
    .fields = only_gf2_32,
#ifdef QUADLAB_WITH_NTL
    .factory = [](const Target&, Field) -> std::unique_ptr<Multiplier> { return std::make_unique<NtlMultiplier>(); },
#else
    .unavailable = "this copy was built without NTL",
    .factory = MultiplierFactory(peers::missing),
#endif
};

}  // namespace quadlab
