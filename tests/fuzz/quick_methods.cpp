// The list of methods for fuzzing. The readers are the subject, and QUAD under the sanitizers would allow only a few
// inputs a second, so the keystream comes from a counter and a mixer.
#include "kernels/api/method.hpp"

namespace quadlab {
namespace {

class MixingEvaluator final : public Evaluator {
public:
    explicit MixingEvaluator(Word salt) : salt_(salt) {}

    std::string_view path() const override { return "not QUAD"; }

    KernelSeconds iterate(const Batch& batch) const override {
        for (std::size_t stream = 0; stream < batch.streams; ++stream) {
            Word& state = batch.state(stream)[0];
            for (std::size_t step = 0; step < batch.steps; ++step) {
                state = state * 69069 + salt_;
                for (Word& word : batch.output(stream, step)) word = state = state * 69069 + 1;
            }
        }
        return 0;
    }

private:
    Word salt_;
};

constexpr Method mixer(std::string_view id) {
    return {.id = id,
            .fields = quad_fields,
            .constant_time = true,
            .evaluator = [](const Device&, const System& system) -> std::unique_ptr<Evaluator> {
                return std::make_unique<MixingEvaluator>(system.coefficients[0]);
            }};
}

}  // namespace

std::span<const Method* const> all_methods() {
    static constexpr Method first = mixer("first");
    static constexpr Method second = mixer("second");
    static constexpr std::array methods{&first, &second};
    return methods;
}

std::vector<Device> discover_cuda_devices() { return {{.kind = DeviceKind::cuda, .obstacle = "none while fuzzing"}}; }

}  // namespace quadlab
