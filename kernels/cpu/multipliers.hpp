// Any product of kernels/field/representation.hpp, as a Multiplier on the CPU.
#pragma once

#include <cstring>

#include "kernels/api/elementwise.hpp"
#include "kernels/cpu/simd.hpp"
#include "kernels/field/representation.hpp"

namespace quadlab::cpu {

/// Does nothing in the standard basis. `direction` is Basis::enter or Basis::leave.
inline void convert(Simd simd, const std::optional<Basis>& basis, LinearMap Basis::* direction,
                    std::span<Element> elements) {
    if (!basis) return;
    simd.run([map = (*basis).*direction, elements] {
        for (Element& element : elements) element = map(element);
    });
}

template <class Product>
class WordMultiplier final : public ElementMultiplier {
public:
    explicit WordMultiplier(const Device& device) : simd_(device) {}

    std::string_view path() const override { return simd_.name(); }
    std::size_t table_bytes() const override { return std::span(field_.table).size_bytes(); }

private:
    void enter_basis(std::span<Element> elements) const override {
        convert(simd_, field_.basis, &Basis::enter, elements);
    }
    void leave_basis(std::span<Element> elements) const override {
        convert(simd_, field_.basis, &Basis::leave, elements);
    }

    void multiply_all(const Element* a, const Element* b, Element* products, std::size_t count) const override {
        simd_.run([=, product = field_.product, table = field_.table.data()] {
            for (std::size_t i = 0; i < count; ++i) products[i] = product(table, a[i], b[i]);
        });
    }

    Simd simd_;
    Representation<Product> field_ = Product::derive();
};

template <class Product>
class SlicedMultiplier final : public Multiplier {
public:
    explicit SlicedMultiplier(const Device& device) : simd_(device) {}

    std::string_view path() const override { return simd_.name(); }

    void set_operands(std::span<const Element> a, std::span<const Element> b) override {
        slice(a, a_);
        slice(b, b_);
        products_.resize(a_.size());
    }

    KernelSeconds multiply() override {
        simd_.run([&] {
            for (std::size_t i = 0; i < a_.size(); ++i) products_[i] = Product::multiply(a_[i], b_[i]);
        });
        return 0;
    }

    void get_products(std::span<Element> products) override {
        transpose_all(products_);
        std::memcpy(products.data(), products_.data(), products.size_bytes());
        convert(simd_, basis_, &Basis::leave, products);
    }

private:
    /// 256 elements.
    using Group = Planes<Plane>;

    void slice(std::span<const Element> elements, std::vector<Group>& groups) {
        if (basis_) {
            converted_.assign(elements.begin(), elements.end());
            convert(simd_, basis_, &Basis::enter, converted_);
            elements = converted_;
        }
        groups.resize(divide_up(elements.size(), Plane::lanes));
        std::memcpy(groups.data(), elements.data(), elements.size_bytes());
        transpose_all(groups);
    }

    void transpose_all(std::vector<Group>& groups) const {
        simd_.run([&] {
            for (Group& group : groups) transpose(group);
        });
    }

    Simd simd_;
    std::optional<Basis> basis_ = Product::basis();
    std::vector<Element> converted_;
    std::vector<Group> a_, b_, products_;
};

}  // namespace quadlab::cpu
