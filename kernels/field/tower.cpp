#include "kernels/field/tower.hpp"

#include "kernels/field/roots.hpp"

namespace quadlab {
namespace {

/// The element of GF(2^32) that plays X.
Element embed_base(Field base) {
    Polynomial modulus(base.bits + 1);
    for (std::size_t i = 0; i < modulus.size(); ++i) modulus[i] = (base.modulus >> i) & 1;
    return find_root(gf2_32, modulus);
}

/// The elements x^j * coordinates(i), for bit iL + j.
template <class Coordinates>
LinearMap span_over(Field base, Element x, const Coordinates& coordinates) {
    LinearMap elements;
    for (std::size_t bit = 0; bit < elements.images.size(); ++bit) {
        elements.images[bit] =
            bit % base.bits == 0 ? coordinates(bit / base.bits) : product(gf2_32, elements.images[bit - 1], x);
    }
    return elements;
}

}  // namespace

Basis tower_polynomial_basis(const Tower& tower) {
    const Field base = tower.base;
    const Element x = embed_base(base);
    const LinearMap embed = span_over(base, x, [](std::size_t) { return Element{1}; });
    Polynomial modulus(gf2_32.bits / base.bits + 1, 1);
    for (std::size_t i = 0; i + 1 < modulus.size(); ++i)
        modulus[i] = embed((tower.tail >> (i * base.bits)) & base.ones());
    const Element y = find_root(gf2_32, modulus);
    return basis_of(span_over(base, x, [&](std::size_t i) { return power(gf2_32, y, i); })).value_or(Basis{});
}

Basis tower_normal_basis(const Tower& tower) {
    const Field base = tower.base;
    const Element x = embed_base(base);
    const auto conjugate = [&](Element a, std::size_t i) {
        return power(gf2_32, a, std::uint64_t{1} << (i * base.bits));
    };
    // The degree is a power of 2, so the conjugates are independent exactly if the trace is not zero.
    for (Element candidate = 2;; candidate = times_x(gf2_32, candidate)) {
        Element trace = 0;
        for (std::size_t i = 0; i < gf2_32.bits / base.bits; ++i) trace ^= conjugate(candidate, i);
        const Element alpha = product(gf2_32, candidate, power(gf2_32, trace, gf2_32.ones() - 1));
        if (const auto basis = basis_of(span_over(base, x, [&](std::size_t i) { return conjugate(alpha, i); })))
            return *basis;
    }
}

std::vector<std::uint8_t> product_table(Field base) {
    std::vector<std::uint8_t> table(std::size_t{1} << (2 * base.bits));
    for (Element i = 0; i < table.size(); ++i)
        table[i] = static_cast<std::uint8_t>(product(base, i >> base.bits, i & base.ones()));
    return table;
}

std::vector<std::uint16_t> logarithm_table(Field base) {
    const std::size_t size = std::size_t{1} << base.bits;
    std::vector<std::uint16_t> table(2 * size);
    Element value = 1;
    for (std::size_t exponent = 0; exponent < size; ++exponent, value = times_x(base, value)) {
        table[size + exponent] = static_cast<std::uint16_t>(value);
        table[value] = static_cast<std::uint16_t>(exponent % base.ones());
    }
    return table;
}

}  // namespace quadlab
