#include "kernels/field/bilinear.hpp"

#include "kernels/field/linear_span.hpp"

namespace quadlab {
namespace {

/// Each AND and each bit of the product is a bilinear form, a k x k matrix. Writes the latter as sums of the former.
std::vector<Element> solve_weights(Field field, const std::vector<Element>& forms) {
    using Span = LinearSpan<word_bits * word_bits, bilinear_rank(word_bits)>;
    const auto matrix = [&](const auto& entry) {
        Span::Vector entries;
        for (std::size_t i = 0; i < field.bits; ++i) {
            for (std::size_t j = 0; j < field.bits; ++j) entries[i * word_bits + j] = (entry(i, j) & 1) != 0;
        }
        return entries;
    };
    Span ands;
    for (const Element form : forms) {
        ands.add(matrix([&](std::size_t i, std::size_t j) { return (form >> i) & (form >> j); }));
    }
    std::vector<Element> powers{1};
    while (powers.size() < 2 * field.bits) powers.push_back(times_x(field, powers.back()));

    std::vector<Element> weights(forms.size());
    for (std::size_t bit = 0; bit < field.bits; ++bit) {
        const auto chosen = ands.express(matrix([&](std::size_t i, std::size_t j) { return powers[i + j] >> bit; }));
        for (std::size_t r = 0; r < forms.size(); ++r) weights[r] |= static_cast<Element>(chosen[r]) << bit;
    }
    return weights;
}

}  // namespace

BilinearScheme derive_bilinear_scheme(Field field) {
    const auto forms = with_fixed_ring(
        field, []<class F>(F) { return std::vector(bilinear_forms<F>.begin(), bilinear_forms<F>.end()); });
    return {forms, solve_weights(field, forms)};
}

}  // namespace quadlab
