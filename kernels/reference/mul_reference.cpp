#include "kernels/api/elementwise.hpp"
#include "kernels/reference/reference.hpp"

namespace quadlab {
namespace {

class ReferenceMultiplier final : public ElementMultiplier {
public:
    explicit ReferenceMultiplier(Field field) : field_(field) {}
    std::string_view implementation() const override { return "portable"; }

private:
    void multiply_all(const Element* a, const Element* b, Element* products, std::size_t count) const override {
        for (std::size_t i = 0; i < count; ++i) products[i] = reference::multiply(field_, a[i], b[i]);
    }

    Field field_;
};

}  // namespace

extern constexpr Method mul_reference{
    .id = "mul-reference",
    .title = "Reference",
    .summary =
        "Multiplies two polynomials term by term, then takes the remainder by long division. It is the "
        "definition, written to be read: every other multiplication is checked against it.",
    .formula = "c(x) = a(x)·b(x) mod f(x)",
    .cost = "64 dependent shift-and-add steps per product over GF(2³²)",
    .source = "The definition of the field",
    .fields = all_fields,
    .factory = [](const Target&, Field field) -> std::unique_ptr<Multiplier> {
        return std::make_unique<ReferenceMultiplier>(field);
    },
};

}  // namespace quadlab
