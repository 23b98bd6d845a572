#include "kernels/api/one_step.hpp"

#include <cstring>

namespace quadlab {
namespace {

System over_bytes(const System& system) {
    System wide{{Gf2To7Ring::field, system.shape.variables, system.shape.polynomials}};
    wide.coefficients.resize(divide_up(wide.shape.coefficients(), sizeof(Word)));
    for (std::size_t i = 0; i < wide.shape.coefficients(); ++i)
        add_element(wide.shape.field, wide.coefficients, i, read_element(gf2_7, system.coefficients, i));
    return wide;
}

class OneStepMapper final : public Mapper {
public:
    OneStepMapper(const Method& method, const Target& device, const System& system)
        : shape_(system.shape),
          input_bytes_(vector_bytes(shape_.field, shape_.variables)),
          output_bytes_(vector_bytes(shape_.field, shape_.polynomials)),
          evaluator_(method.load<EvaluatorFactory>(device, system)) {}

    std::string_view implementation() const override { return evaluator_->implementation(); }
    std::size_t table_bytes() const override { return evaluator_->table_bytes(); }
    std::optional<Demand> demand() const override { return evaluator_->demand(); }

    KernelSeconds map(std::size_t count, const std::uint8_t* inputs, std::uint8_t* outputs) const override {
        std::vector<Word> states(count * shape_.state_words());
        std::vector<Word> rest(count * shape_.output_words());
        const Batch batch{shape_, count, 1, states.data(), rest.data(), shape_.output_words()};
        for (std::size_t i = 0; i < count; ++i)
            std::memcpy(batch.state(i).data(), inputs + i * input_bytes_, input_bytes_);
        const KernelSeconds seconds = evaluator_->iterate(batch);
        for (std::size_t i = 0; i < count; ++i) join(batch.state(i), batch.output(i, 0), outputs + i * output_bytes_);
        if (shape_.field == Gf2To7Ring::field) {
            for (std::uint8_t& value : std::span(outputs, count * output_bytes_))
                value = static_cast<std::uint8_t>(value ^ (value >> 7) * gf2_7.modulus);
        }
        return seconds;
    }

private:
    void join(std::span<const Word> state, std::span<const Word> output, std::uint8_t* values) const {
        const auto* const head = reinterpret_cast<const std::uint8_t*>(state.data());
        const auto* const tail = reinterpret_cast<const std::uint8_t*>(output.data());
        const std::size_t whole = std::min(shape_.state_bits() / 8, output_bytes_);
        const std::size_t shift = shape_.state_bits() % 8;
        std::memcpy(values, head, whole);
        if (shift == 0) {
            std::copy_n(tail, output_bytes_ - whole, values + whole);
            return;
        }
        unsigned carry = head[whole];
        for (std::size_t i = 0; whole + i < output_bytes_; ++i, carry >>= 8) {
            if (i < output.size_bytes()) carry |= unsigned{tail[i]} << shift;
            values[whole + i] = static_cast<std::uint8_t>(carry);
        }
    }

    Shape shape_;
    std::size_t input_bytes_, output_bytes_;
    std::unique_ptr<Evaluator> evaluator_;
};

}  // namespace

std::unique_ptr<Mapper> map_by_one_step(const Method& method, const Target& device, const System& system) {
    return std::make_unique<OneStepMapper>(method, device, system.shape.field == gf2_7 ? over_bytes(system) : system);
}

}  // namespace quadlab
