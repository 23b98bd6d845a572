// What GPU multipliers share: three arrays on the card, and the timing.
#pragma once

#include "kernels/cuda/runtime.cuh"

namespace quadlab::cuda {

class CudaMultiplier : public Multiplier {
public:
    explicit CudaMultiplier(const Device& device) : card_(device.index) {}

    std::string_view path() const final { return "CUDA"; }

    void set_operands(std::span<const Element> a, std::span<const Element> b) final {
        select(card_);
        if (const std::size_t size = round_up(a.size(), word_bits); size != a_.size()) {
            for (Array<Element>* array : {&a_, &b_, &products_}) {
                *array = Array<Element>(size);
                check(cudaMemset(array->data(), 0, size * sizeof(Element)), "clearing GPU memory");
            }
        }
        a_.upload(a);
        b_.upload(b);
        enter_basis(a_);
        enter_basis(b_);
        check(cudaDeviceSynchronize(), "converting the operands");
    }

    KernelSeconds multiply() final {
        select(card_);
        const Stopwatch stopwatch;
        stopwatch.start();
        launch_products(a_, b_, products_);
        return stopwatch.finish();
    }

    void get_products(std::span<Element> products) final {
        select(card_);
        leave_basis(products_);
        products_.download(products);
    }

private:
    // The arrays hold a multiple of 32 elements, and are converted in place.
    virtual void enter_basis(const Array<Element>& /*elements*/) const {}
    virtual void leave_basis(const Array<Element>& /*elements*/) const {}
    virtual void launch_products(const Array<Element>& a, const Array<Element>& b,
                                 const Array<Element>& products) const = 0;

    int card_;
    Array<Element> a_, b_, products_;
};

}  // namespace quadlab::cuda
