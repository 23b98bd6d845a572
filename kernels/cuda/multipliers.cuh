// Any product of kernels/field/representation.hpp, as a Multiplier on a GPU.
//
// Each kernel strides over its array, so any grid gives the same products. Neighbouring threads read neighbouring
// words, so their loads coalesce. For that, the 32 words of a sliced group lie `groups` apart.
#pragma once

#include "kernels/cuda/runtime.cuh"
#include "kernels/field/representation.hpp"

namespace quadlab::cuda {

/// Three arrays on the card, their conversion and the timing. The arrays hold a multiple of 32 elements.
class CudaMultiplier : public Multiplier {
public:
    std::string_view path() const final { return path_; }

    void set_operands(std::span<const Element> a, std::span<const Element> b) final;
    KernelSeconds multiply() final;
    void get_products(std::span<Element> products) final;

protected:
    CudaMultiplier(const Device& device, const std::optional<Basis>& basis, bool sliced);

    /// A sliced product fills so many registers that larger blocks do not fit.
    static constexpr unsigned max_sliced_threads = 256;

private:
    /// `count` is in elements, or in groups if they are sliced.
    virtual void launch_products(unsigned blocks, unsigned threads, const Element* a, const Element* b,
                                 Element* products, std::size_t count) const = 0;

    void change_basis(const Array<Element>& elements, LinearMap Basis::* direction) const;
    void transpose_if_sliced(const Array<Element>& elements) const;

    int card_;
    Grid grid_;
    std::optional<Basis> basis_;
    bool sliced_;
    std::string path_;
    Array<Element> a_, b_, products_;
};

__device__ inline Planes<Word> load_group(const Word* first, std::size_t groups) {
    Planes<Word> group;
    QUADLAB_UNROLL
    for (std::size_t i = 0; i < word_bits; ++i) group[i] = first[i * groups];
    return group;
}

__device__ inline void store_group(const Planes<Word>& group, Word* first, std::size_t groups) {
    QUADLAB_UNROLL
    for (std::size_t i = 0; i < word_bits; ++i) first[i * groups] = group[i];
}

template <class Product>
__global__ void __launch_bounds__(max_block_threads)
    multiply_words(const __grid_constant__ Product product, const typename Product::Entry* __restrict__ table,
                   const Element* a, const Element* b, Element* products, std::size_t count) {
    for (std::size_t i = global_thread(); i < count; i += grid_threads()) products[i] = product(table, a[i], b[i]);
}

template <class Product, unsigned MaxThreads>
__global__ void __launch_bounds__(MaxThreads)
    multiply_groups(const Word* a, const Word* b, Word* products, std::size_t groups) {
    for (std::size_t g = global_thread(); g < groups; g += grid_threads()) {
        store_group(Product::multiply(load_group(a + g, groups), load_group(b + g, groups)), products + g, groups);
    }
}

template <class Product>
class WordMultiplier final : public CudaMultiplier {
public:
    explicit WordMultiplier(const Device& device, const Representation<Product>& field = Product::derive())
        : CudaMultiplier(device, field.basis, false), product_(field.product), table_(field.table) {}

    std::size_t table_bytes() const override { return table_.bytes(); }

private:
    void launch_products(unsigned blocks, unsigned threads, const Element* a, const Element* b, Element* products,
                         std::size_t count) const override {
        launch(multiply_words<Product>, blocks, threads, product_, table_.data(), a, b, products, count);
    }

    Product product_;
    Array<typename Product::Entry> table_;
};

template <class Product>
class SlicedMultiplier final : public CudaMultiplier {
public:
    explicit SlicedMultiplier(const Device& device) : CudaMultiplier(device, Product::basis(), true) {}

private:
    void launch_products(unsigned blocks, unsigned threads, const Element* a, const Element* b, Element* products,
                         std::size_t count) const override {
        launch(multiply_groups<Product, max_sliced_threads>, blocks, threads, a, b, products, count);
    }
};

}  // namespace quadlab::cuda
