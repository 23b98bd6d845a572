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

/// The basis whose bit i stands for elements.images[i]; empty if those are dependent. By Gauss-Jordan elimination.
constexpr std::optional<Basis> basis_of(const LinearMap& elements) {
    std::array<Element, 32> rows = elements.images;
    Basis basis{standard_basis().enter, elements};
    std::array<Element, 32>& sums = basis.enter.images;

    for (std::size_t bit = 0; bit < rows.size(); ++bit) {
        std::size_t pivot = bit;
        while (pivot < rows.size() && ((rows[pivot] >> bit) & 1) == 0) ++pivot;
        if (pivot == rows.size()) return std::nullopt;
        std::swap(rows[bit], rows[pivot]);
        std::swap(sums[bit], sums[pivot]);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (i != bit && ((rows[i] >> bit) & 1) != 0) rows[i] ^= rows[bit], sums[i] ^= sums[bit];
        }
    }
    return basis;
}

}  // namespace quadlab
