// Other bases of GF(2^32). Every isomorphism between them is linear over GF(2).
#pragma once

#include <optional>
#include <utility>

#include "kernels/field/field.hpp"

namespace quadlab {

struct LinearMap {
    /// Where each single bit goes.
    std::array<Element, 32> images{};

    /// In constant time.
    constexpr Element operator()(Element a) const {
        Element sum = 0;
        for (std::size_t i = 0; i < images.size(); ++i) sum ^= images[i] & spread(a >> i);
        return sum;
    }
};

struct Basis {
    /// From the standard polynomial basis to coordinates in this one, and back.
    LinearMap enter, leave;
};

constexpr Basis standard_basis() {
    LinearMap identity;
    for (std::size_t i = 0; i < identity.images.size(); ++i) identity.images[i] = Element{1} << i;
    return {identity, identity};
}

/// By Gauss-Jordan elimination. It is the zero map if there is no inverse, since nvcc 12.0 has no constant optionals.
constexpr LinearMap inverse_of(const LinearMap& map) {
    std::array<Element, 32> rows = map.images;
    std::array<Element, 32> sums = standard_basis().enter.images;

    for (std::size_t bit = 0; bit < rows.size(); ++bit) {
        std::size_t pivot = bit;
        while (pivot < rows.size() && ((rows[pivot] >> bit) & 1) == 0) ++pivot;
        if (pivot == rows.size()) return {};
        std::swap(rows[bit], rows[pivot]);
        std::swap(sums[bit], sums[pivot]);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (i != bit && ((rows[i] >> bit) & 1) != 0) rows[i] ^= rows[bit], sums[i] ^= sums[bit];
        }
    }
    return {sums};
}

/// The basis whose bit i stands for elements.images[i]; empty if those are dependent.
inline std::optional<Basis> basis_of(const LinearMap& elements) {
    const LinearMap enter = inverse_of(elements);
    return enter.images[0] == 0 ? std::nullopt : std::optional(Basis{enter, elements});
}

}  // namespace quadlab
