// The host's side of abc_kernel.cuh.
#include "kernels/cuda/abc_kernel.cuh"

namespace quadlab {
namespace {

/// Several blocks for each place on a large card, and a launch of a few milliseconds on a small one.
constexpr std::size_t ciphertexts_at_once = 16384;

class CudaAbcDecrypter final : public Mapper {
public:
    CudaAbcDecrypter(const Device& device, const AbcTrapdoor& trapdoor)
        : card_(device.index),
          n_(trapdoor.variables()),
          solver_(trapdoor),
          forms_(ByteMatrix(solver_.forms().bytes().subspan(n_ * n_), n_).widened(cuda::abc::threads).bytes()),
          unmix_(trapdoor.unmix.widened(2 * cuda::abc::threads).bytes()),
          entries_(trapdoor.entries.widened(3 * cuda::abc::threads).bytes()),
          inverses_(ByteField(gf2_8).inverses()),
          square_roots_(ByteField(gf2_8).square_roots()),
          ciphertexts_(ciphertexts_at_once * 2 * n_),
          results_(ciphertexts_at_once * (n_ + 1)),
          host_results_(results_.size()) {}

    std::string_view implementation() const override { return "CUDA"; }
    std::size_t table_bytes() const override { return forms_.bytes() + unmix_.bytes() + entries_.bytes(); }

    KernelSeconds map(std::size_t count, const std::uint8_t* inputs, std::uint8_t* outputs) const override {
        cuda::select(card_);
        KernelSeconds seconds = 0;
        for (std::size_t first = 0; first < count; first += ciphertexts_at_once)
            seconds +=
                decrypt(std::min(ciphertexts_at_once, count - first), inputs + 2 * n_ * first, outputs + n_ * first);
        return seconds;
    }

private:
    using Bytes = cuda::Array<std::uint8_t>;

    KernelSeconds decrypt(std::size_t count, const std::uint8_t* inputs, std::uint8_t* outputs) const {
        const auto words = [](const Bytes& array) { return reinterpret_cast<const Word*>(array.data()); };
        const cuda::abc::Key key{static_cast<unsigned>(solver_.trapdoor().size),
                                 words(forms_),
                                 words(unmix_),
                                 words(entries_),
                                 inverses_.data(),
                                 square_roots_.data()};
        ciphertexts_.upload({inputs, count * 2 * n_});
        stopwatch_.start();
        cuda::launch(cuda::abc::decrypt, cuda::blocks_for(count, 1), cuda::abc::threads, key, ciphertexts_.data(),
                     results_.data());
        const KernelSeconds seconds = stopwatch_.finish();
        results_.download(std::span(host_results_).first(count * (n_ + 1)));
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint8_t* const result = &host_results_[i * (n_ + 1)];
            std::copy_n(result, n_, outputs + n_ * i);
            if (result[n_] != 0) solver_.decrypt(inputs + 2 * n_ * i, outputs + n_ * i);
        }
        return seconds;
    }

    int card_;
    std::size_t n_;
    AbcSolver solver_;
    Bytes forms_, unmix_, entries_, inverses_, square_roots_, ciphertexts_, results_;
    cuda::Stopwatch stopwatch_;
    mutable ByteVector host_results_;
};

}  // namespace

extern constexpr Method abc_decrypt_cuda{
    .id = "abc-decrypt-cuda",
    .title = "Batched decryption",
    .summary =
        "One launch decrypts 16,384 ciphertexts. Each has a block, whose threads hold an equation each and eliminate "
        "in shared memory. The rare one with several lines of solutions goes to the CPU.",
    .formula = "E·u = 0 ⇒ [B(x)|C(x)]·u = 0",
    .cost = "Eight logic instructions per four products",
    .source = "QUAD Lab, after Akleylek, Koyutürk and Kutucu, 2021",
    .device = DeviceKind::cuda,
    .fields = only_gf2_8,
    .lanes = ciphertexts_at_once,
    .relative_speed = 1000,
    .factory = [](const Target& device, const AbcTrapdoor& trapdoor) -> std::unique_ptr<Mapper> {
        cuda::select(device.index);
        return std::make_unique<CudaAbcDecrypter>(device, trapdoor);
    },
};

}  // namespace quadlab
