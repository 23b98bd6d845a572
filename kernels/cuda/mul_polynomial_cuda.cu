#include "kernels/cuda/multiplier.cuh"

namespace quadlab {
namespace {

constexpr unsigned block_threads = 256;

__global__ void multiply_polynomial(const Element* a, const Element* b, Element* products, std::size_t count) {
    const std::size_t i = cuda::global_thread();
    if (i < count) products[i] = product({Gf2To32::bits, Gf2To32::modulus}, a[i], b[i]);
}

class CudaPolynomialMultiplier final : public cuda::CudaMultiplier {
public:
    using CudaMultiplier::CudaMultiplier;

private:
    void launch_products(const cuda::Array<Element>& a, const cuda::Array<Element>& b,
                         const cuda::Array<Element>& products) const override {
        cuda::launch(multiply_polynomial, cuda::blocks_for(a.size(), block_threads), block_threads, a.data(), b.data(),
                     products.data(), a.size());
    }
};

std::unique_ptr<Multiplier> load(const Device& device, Field /*field*/) {
    return std::make_unique<CudaPolynomialMultiplier>(device);
}

}  // namespace

extern constexpr Method mul_polynomial_cuda{
    .id = "mul-polynomial-cuda",
    .title = "Polynomial basis",
    .summary =
        "Each GPU thread forms one product by shifting and adding under a mask. Neighbouring threads read "
        "neighbouring words, so that their loads coalesce.",
    .formula = "c ← c·x mod f + bᵢ·a, for i = 31 … 0",
    .cost = "32 masked shift-and-add steps per product",
    .source = "Tanaka, Yasuda and Sakurai, 2014, section 6.2",
    .device = DeviceKind::cuda,
    .fields = only_gf2_32,
    .constant_time = true,
    .lanes = std::size_t{1} << 24,
    .merit = 1000,
    .multiplier = load,
};

}  // namespace quadlab
