// The ways to multiply in GF(2^32) that the CPU and the GPU share. There are two kinds.
//
// A word product P has a type P::Entry, a function `static Representation<P> derive()`, and a call
// `Element operator()(const Entry* table, Element a, Element b) const`. It is copied to the GPU as a kernel argument.
//
// A sliced product S has `static std::optional<Basis> basis()`, and `static multiply(a, b)` on arrays of 32 planes.
#pragma once

#include <vector>

#include "kernels/field/basis.hpp"
#include "kernels/field/bitslice.hpp"

namespace quadlab {

template <class Product>
struct Representation {
    Product product;
    /// Empty for the standard basis.
    std::optional<Basis> basis;
    std::vector<typename Product::Entry> table;
};

template <class Plane>
using Planes = std::array<Plane, gf2_32.bits>;

struct PolynomialProduct {
    using Entry = std::uint8_t;

    static Representation<PolynomialProduct> derive() { return {}; }

    constexpr Element operator()(const Entry* /*table*/, Element a, Element b) const {
        return product({Gf2To32::bits, Gf2To32::modulus}, a, b);
    }
};

struct SlicedPolynomialProduct {
    static std::optional<Basis> basis() { return std::nullopt; }

    template <class Plane>
    static constexpr Planes<Plane> multiply(const Planes<Plane>& a, const Planes<Plane>& b) {
        return reduce<Gf2To32>(schoolbook(a, b));
    }
};

}  // namespace quadlab
