// Bases for CPU methods that work on plain elements.
#pragma once

#include <algorithm>

#include "kernels/api/method.hpp"
#include "kernels/api/secret.hpp"

namespace quadlab {

/// A multiplier with one element to a word. Its arrays are padded with zeros to a multiple of `padding`.
class ElementMultiplier : public Multiplier {
public:
    static constexpr std::size_t padding = 64;

    void set_operands(std::span<const Element> a, std::span<const Element> b) final {
        a_.assign(a.begin(), a.end());
        b_.assign(b.begin(), b.end());
        for (auto* array : {&a_, &b_, &products_}) array->resize(round_up(a.size(), padding));
        enter_basis(a_);
        enter_basis(b_);
    }

    KernelSeconds multiply(const std::stop_token& /*stop*/) final {
        multiply_all(a_.data(), b_.data(), products_.data(), a_.size());
        return 0;
    }

    void get_products(std::span<Element> products) final {
        std::copy_n(products_.begin(), products.size(), products.begin());
        leave_basis(products);
    }

    // The arithmetic alone, which QUAD's pipeline uses too.
    virtual void enter_basis(std::span<Element> /*elements*/) const {}
    virtual void leave_basis(std::span<Element> /*elements*/) const {}
    /// `count` is a multiple of `padding`.
    virtual void multiply_all(const Element* a, const Element* b, Element* products, std::size_t count) const = 0;

private:
    std::vector<Element> a_, b_, products_;
};

/// QUAD's loop, one stream after another. evaluate(x, values) gets the state followed by a 1, as Term expects.
template <class Evaluate>
void iterate_each_stream(const Batch& batch, const Evaluate& evaluate) {
    const Field field = batch.shape.field;
    const std::size_t n = batch.shape.variables;
    SecretVector<Element> x(n + 1, 1);
    SecretVector<Element> values(batch.shape.polynomials);
    for (std::size_t stream = 0; stream < batch.streams; ++stream) {
        unpack(field, batch.state(stream), std::span(x).first(n));
        for (std::size_t step = 0; step < batch.steps; ++step) {
            evaluate(std::span<const Element>(x), std::span(values));
            std::copy_n(values.begin(), n, x.begin());
            pack(field, std::span(values).subspan(n), batch.output(stream, step));
        }
        pack(field, std::span(x).first(n), batch.state(stream));
    }
}

}  // namespace quadlab
