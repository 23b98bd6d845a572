#include "kernels/api/elementwise.hpp"
#include "kernels/reference/reference.hpp"

namespace quadlab {
namespace {

class ReferenceEvaluator final : public Evaluator {
public:
    explicit ReferenceEvaluator(System system) : system_(std::move(system)) {}

    std::string_view implementation() const override { return "portable"; }
    std::size_t table_bytes() const override { return std::span(system_.coefficients).size_bytes(); }

    KernelSeconds iterate(const Batch& batch) const override {
        iterate_each_stream(batch, [&](std::span<const Element> x, std::span<Element> values) {
            // The same call twice: with GF(2) as a constant it compiles to a loop that is quick enough to stop after.
            system_.shape.field == gf2 ? evaluate(gf2, x, values) : evaluate(system_.shape.field, x, values);
        });
        return 0;
    }

private:
    [[gnu::always_inline]] void evaluate(Field field, std::span<const Element> x, std::span<Element> values) const {
        SecretVector<Element> monomials;
        for (std::size_t j = 0; j < x.size(); ++j) {
            for (std::size_t i = 0; i <= j; ++i) monomials.push_back(reference::multiply(field, x[i], x[j]));
        }
        for (std::size_t row = 0; row < values.size(); ++row) {
            std::uint64_t sum = 0;
            for (std::size_t term = 0; term < monomials.size(); ++term) {
                const Element coefficient = read_element(field, system_.coefficients, row * monomials.size() + term);
                sum ^= reference::polynomial_product(field, coefficient, monomials[term]);
            }
            values[row] = reference::remainder(field, sum);
        }
    }

    System system_;
};

}  // namespace

extern constexpr Method quad_reference{
    .id = "quad-reference",
    .title = "Reference",
    .summary =
        "Lists the monomials, multiplies each by its coefficient and adds up. It is the definition, written to "
        "be read: every other evaluator is checked against it.",
    .formula = "y = Σ aᵢⱼ·xᵢ·xⱼ + Σ bᵢ·xᵢ + c",
    .cost = "(n+r)(n+1)(n+2)/2 products per step, each bit by bit",
    .source = "Berbain, Gilbert and Patarin's definition of QUAD, 2006",
    .fields = quad_fields,
    .any_modulus = true,
    .factory = [](const Target&, const System& system) -> std::unique_ptr<Evaluator> {
        return std::make_unique<ReferenceEvaluator>(system);
    },
};

}  // namespace quadlab
