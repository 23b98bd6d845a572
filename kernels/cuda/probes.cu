#include <algorithm>

#include "kernels/cuda/warp.cuh"
#include "kernels/field/bitslice.hpp"

namespace quadlab {
namespace {

constexpr unsigned probe_threads = 256;
constexpr unsigned blocks_per_multiprocessor = 4;
/// Independent instructions of a thread, and how often it runs each in a launch.
constexpr unsigned chains = 8;
constexpr unsigned logic_repeats = 4096;
constexpr unsigned tensor_repeats = 256;

__global__ void __launch_bounds__(probe_threads) spin_logic(Word* results) {
    std::array<Word, chains> x;
    QUADLAB_UNROLL
    for (unsigned i = 0; i < chains; ++i) x[i] = (threadIdx.x + i) * 0x9E3779B9;
    for (unsigned repeat = 0; repeat < logic_repeats; repeat += 16) {
        QUADLAB_UNROLL_ON_GPU
        for (unsigned i = 0; i < 16 * chains; ++i) x[i % chains] ^= x[(i + 1) % chains] & x[(i + 3) % chains];
    }
    Word sum = 0;
    for (const Word each : x) sum += each;
    results[cuda::global_thread()] = sum;
}

__global__ void __launch_bounds__(probe_threads) spin_tensor_cores(Word* results) {
    const Word seed = threadIdx.x * 0x9E3779B9;
    std::array<std::array<Word, 4>, chains> counts{};
    for (unsigned repeat = 0; repeat < tensor_repeats; ++repeat) {
        QUADLAB_UNROLL
        for (unsigned i = 0; i < chains; ++i)
            cuda::bit_mma(counts[i], {seed, seed + 1, seed + 2, seed + 3}, {seed + i, ~seed});
    }
    Word sum = 0;
    for (const auto& each : counts) sum += each[0] + each[1] + each[2] + each[3];
    results[cuda::global_thread()] = sum;
}

/// Times `rounds` calls of launch_round().
class CudaProbe : public Probe {
public:
    KernelSeconds run(std::size_t rounds) final {
        cuda::select(card_);
        const cuda::Stopwatch stopwatch;
        stopwatch.start();
        for (std::size_t round = 0; round < rounds; ++round) launch_round();
        return stopwatch.finish();
    }

protected:
    explicit CudaProbe(int card) : card_(card) { cuda::select(card); }

private:
    virtual void launch_round() const = 0;

    int card_;
};

class CudaCopyProbe final : public CudaProbe {
public:
    explicit CudaCopyProbe(int card)
        : CudaProbe(card), from_(std::min<std::size_t>(256 << 20, cuda::free_bytes() / 4)), to_(from_.size()) {
        cuda::check(cudaMemset(from_.data(), 0x5A, from_.bytes()), "filling GPU memory");
    }

    std::string_view implementation() const override { return "cudaMemcpy"; }
    double amount_per_round() const override { return 2 * static_cast<double>(from_.bytes()); }

private:
    void launch_round() const override {
        cuda::check(cudaMemcpy(to_.data(), from_.data(), from_.bytes(), cudaMemcpyDeviceToDevice),
                    "copying on the GPU");
    }

    cuda::Array<std::uint8_t> from_, to_;
};

class KernelProbe final : public CudaProbe {
public:
    KernelProbe(int card, void (*kernel)(Word*), std::string_view path, std::size_t amount_per_thread)
        : CudaProbe(card),
          kernel_(kernel),
          implementation_(path),
          results_(cuda::multiprocessors() * blocks_per_multiprocessor * probe_threads),
          amount_(static_cast<double>(amount_per_thread * results_.size())) {}

    std::string_view implementation() const override { return implementation_; }
    double amount_per_round() const override { return amount_; }

private:
    void launch_round() const override {
        cuda::launch(kernel_, cuda::blocks_for(results_.size(), probe_threads), probe_threads, results_.data());
    }

    void (*kernel_)(Word*);
    std::string_view implementation_;
    cuda::Array<Word> results_;
    double amount_;
};

}  // namespace

std::unique_ptr<Probe> cuda::load_probe(const Device& device, Resource resource, std::size_t /*sharers*/) {
    if (resource == Resource::copy) return std::make_unique<CudaCopyProbe>(device.index);
    if (resource == Resource::logic)
        return std::make_unique<KernelProbe>(device.index, spin_logic, "LOP3", chains * logic_repeats * word_bits);
    if (resource == Resource::tensor && device.lacks_bit_tensors.empty()) {
        return std::make_unique<KernelProbe>(device.index, spin_tensor_cores, "1-bit MMA",
                                             chains * tensor_repeats * cuda::bit_mma_products / cuda::warp_size);
    }
    return nullptr;
}

}  // namespace quadlab
