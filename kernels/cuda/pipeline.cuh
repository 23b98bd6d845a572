// Any product of kernels/field/representation.hpp, in the papers' QUAD pipeline on a GPU.
#pragma once

#include "kernels/cuda/pipeline_kernels.cuh"

namespace quadlab::cuda::pipeline {

/// The tables, the transfers and the last launch of a step. It runs one stream at a time, as the papers do.
class Pipeline : public Evaluator {
public:
    std::string_view implementation() const final { return "CUDA"; }
    std::size_t table_bytes() const override;
    KernelSeconds iterate(const Batch& batch) const final;

protected:
    Pipeline(const Device& device, const System& system, const std::optional<Basis>& basis, bool sliced);

private:
    /// From view.x to view.partial_sums.
    virtual void launch_products(const View& view) const = 0;

    KernelSeconds iterate_stream(const Batch& batch) const;

    int card_;
    Basis basis_;
    Array<Term> terms_;
    Array<std::uint16_t> kept_;
    Array<Word> coefficients_;
    Array<Element> x_, monomials_, partial_sums_, outputs_;
    View view_{};
};

/// With a sliced product for the terms, `Product` works in the same basis and lists the monomials.
template <class Product, class SlicedProduct>
class ProductPipeline final : public Pipeline {
public:
    ProductPipeline(const Device& device, const System& system, const Representation<Product>& field)
        : Pipeline(device, system, field.basis, sliced), product_(field.product), table_(field.table) {}

    std::size_t table_bytes() const override { return Pipeline::table_bytes() + table_.bytes(); }

private:
    static constexpr bool sliced = !std::is_void_v<SlicedProduct>;

    void launch_products(const View& view) const override {
        launch(list_monomials<Product>, blocks_for(view.monomial_count, warp), warp, product_, table_.data(), view);
        if constexpr (sliced) {
            launch(multiply_sliced_terms<SlicedProduct>, {view.slots / warp, blocks_for(view.polynomials, warp)}, warp,
                   view);
        } else {
            launch(multiply_terms<Product>, {blocks_for(view.slots, block_threads), view.polynomials}, block_threads,
                   product_, table_.data(), view);
        }
    }

    Product product_;
    Array<typename Product::Entry> table_;
};

template <class Product, class SlicedProduct = void>
std::unique_ptr<Evaluator> load(const Target& device, const System& system) {
    return std::make_unique<ProductPipeline<Product, SlicedProduct>>(device, system, Product::derive());
}

}  // namespace quadlab::cuda::pipeline
