// The host's side of pipeline.cl. It runs one stream at a time, as the papers do.
#include "kernels/api/pacer.hpp"
#include "kernels/api/secret.hpp"
#include "kernels/api/term_layout.hpp"
#include "kernels/opencl/product.hpp"
#include "kernels/opencl/queue.hpp"

namespace quadlab::opencl {
namespace {

constexpr const char* pipeline_source =
#include "pipeline.cl.inc"
    ;

class Pipeline final : public Evaluator {
public:
    Pipeline(const Target& device, const System& system, const Product& product, const std::string& source)
        : queue_(device),
          shape_(system.shape),
          band_(product.sliced ? word_bits : 1),
          basis_(product.basis.value_or(standard_basis())),
          list_monomials_(queue_.kernel(source, "list_monomials")),
          multiply_terms_(queue_.kernel(source, "multiply_terms", product.sliced ? 32 : 64, band_ * sizeof(Word))),
          add_partial_sums_(queue_.kernel(source, "add_partial_sums")),
          layout_(system, multiply_terms_.group_size),
          table_(queue_.copy_of(product.table)),
          leave_(queue_.copy_of(basis_.leave.images)),
          terms_(queue_.copy_of(layout_.monomials)),
          kept_(queue_.copy_of(layout_.kept)),
          coefficients_(queue_.copy_of(layout_.gpu_coefficients(system, product.basis, product.sliced))),
          x_(queue_.allocate((shape_.variables + 1) * sizeof(Element))),
          monomials_(queue_.allocate(layout_.monomials.size() * sizeof(Element))),
          partial_sums_(queue_.allocate(coefficients_.bytes / multiply_terms_.group_size)),
          outputs_(queue_.allocate(round_steps * shape_.output_words() * sizeof(Word))) {
        // Some drivers compile a kernel at its first launch, and that time belongs to the set-up.
        launch_step(0);
        queue_.finish();
    }

    std::string_view implementation() const override { return "OpenCL"; }
    std::size_t table_bytes() const override { return table_.bytes + terms_.bytes + kept_.bytes + coefficients_.bytes; }

    KernelSeconds iterate(const Batch& batch) const override {
        return batch.in_parts(1, [this](const Batch& part) { return iterate_stream(part); });
    }

private:
    /// The most steps between two transfers.
    static constexpr std::size_t round_steps = 256;

    void launch_step(std::size_t step) const {
        const std::size_t group = multiply_terms_.group_size;
        queue_.launch(list_monomials_, layout_.monomials.size(), table_, terms_, x_, monomials_,
                      layout_.monomials.size());
        queue_.launch(multiply_terms_, divide_up(shape_.polynomials, band_) * layout_.slots, table_, coefficients_,
                      kept_, monomials_, partial_sums_, LocalBytes{band_ * group * sizeof(Word)}, layout_.slots,
                      layout_.patterns);
        queue_.launch(add_partial_sums_, shape_.polynomials, partial_sums_, leave_, x_, outputs_, layout_.slots / group,
                      shape_.variables, shape_.polynomials, step);
    }

    KernelSeconds iterate_stream(const Batch& batch) const {
        const std::span<Word> state = batch.state(0);
        SecretVector<Element> x(state.size() + 1, basis_.enter(1));
        std::ranges::transform(state, x.begin(), basis_.enter);
        queue_.write(x_, x);
        const KernelSeconds seconds = pacer_.run(batch.steps, batch.stop, [&](std::size_t first, std::size_t steps) {
            for (std::size_t step = 0; step < steps; ++step) launch_step(step);
            const KernelSeconds own = queue_.finish();
            queue_.read_outputs(outputs_, batch.with_steps(first, steps));
            return own;
        });
        queue_.read(x_, state);
        std::ranges::transform(state, state.begin(), basis_.leave);
        return seconds;
    }

    mutable Queue queue_;
    Shape shape_;
    /// The polynomials of a work-item.
    std::size_t band_;
    Basis basis_;
    Kernel list_monomials_, multiply_terms_, add_partial_sums_;
    TermLayout layout_;
    Buffer table_, leave_, terms_, kept_, coefficients_, x_, monomials_, partial_sums_, outputs_;
    mutable Pacer pacer_{1, round_steps};
};

}  // namespace

std::unique_ptr<Evaluator> load_pipeline(const Target& device, const System& system, const Product& product) {
    return std::make_unique<Pipeline>(device, system, product,
                                      define("SLICED", product.sliced ? 1 : 0) + product.source + pipeline_source);
}

}  // namespace quadlab::opencl
