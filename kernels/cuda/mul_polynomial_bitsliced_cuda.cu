// A thread owns a group of 32 words, which lie `groups` apart so that a warp's loads coalesce.
#include "kernels/cuda/multiplier.cuh"
#include "kernels/field/bitslice.hpp"

namespace quadlab {
namespace {

constexpr unsigned block_threads = 128;

using Group = std::array<Word, word_bits>;

__device__ Group load_group(const Word* first, std::size_t groups) {
    Group group;
    QUADLAB_UNROLL
    for (std::size_t i = 0; i < word_bits; ++i) group[i] = first[i * groups];
    return group;
}

__device__ void store_group(const Group& group, Word* first, std::size_t groups) {
    QUADLAB_UNROLL
    for (std::size_t i = 0; i < word_bits; ++i) first[i * groups] = group[i];
}

__global__ void __launch_bounds__(block_threads) transpose_groups(Word* words, std::size_t groups) {
    const std::size_t g = cuda::global_thread();
    if (g >= groups) return;
    Group group = load_group(words + g, groups);
    transpose(group);
    store_group(group, words + g, groups);
}

__global__ void __launch_bounds__(block_threads)
    multiply_bitsliced(const Word* a, const Word* b, Word* products, std::size_t groups) {
    const std::size_t g = cuda::global_thread();
    if (g >= groups) return;
    store_group(reduce<Gf2To32>(schoolbook(load_group(a + g, groups), load_group(b + g, groups))), products + g,
                groups);
}

class CudaBitslicedMultiplier final : public cuda::CudaMultiplier {
public:
    using CudaMultiplier::CudaMultiplier;

private:
    void enter_basis(const cuda::Array<Element>& elements) const override {
        const std::size_t groups = elements.size() / word_bits;
        cuda::launch(transpose_groups, cuda::blocks_for(groups, block_threads), block_threads, elements.data(), groups);
    }

    void leave_basis(const cuda::Array<Element>& elements) const override { enter_basis(elements); }

    void launch_products(const cuda::Array<Element>& a, const cuda::Array<Element>& b,
                         const cuda::Array<Element>& products) const override {
        const std::size_t groups = a.size() / word_bits;
        cuda::launch(multiply_bitsliced, cuda::blocks_for(groups, block_threads), block_threads, a.data(), b.data(),
                     products.data(), groups);
    }
};

std::unique_ptr<Multiplier> load(const Device& device, Field /*field*/) {
    return std::make_unique<CudaBitslicedMultiplier>(device);
}

}  // namespace

extern constexpr Method mul_polynomial_bitsliced_cuda{
    .id = "mul-polynomial-bitsliced-cuda",
    .title = "Bitsliced polynomial",
    .summary =
        "Each GPU thread holds 32 pairs as 64 bit planes in registers, and forms their 32 schoolbook products "
        "at once. It was the paper's fastest method on a GPU. Slicing and unslicing are timed apart.",
    .formula = "cₜ = Σ aᵢ ∧ bⱼ over i + j = t, then mod f",
    .cost = "About 1,100 three-input logic instructions per 32 products",
    .source = "Tanaka, Yasuda and Sakurai, 2014, section 6.6",
    .device = DeviceKind::cuda,
    .fields = only_gf2_32,
    .constant_time = true,
    .lanes = std::size_t{1} << 24,
    .merit = 3000,
    .multiplier = load,
};

}  // namespace quadlab
