#include "kernels/field/bilinear.hpp"

#include "kernels/field/linear_span.hpp"

namespace quadlab {
namespace {

/// A root of GF(16)'s modulus x^4 + x + 1, which embeds GF(16) in the field.
Element subfield_generator(Field field) {
    for (Element candidate = 2;; ++candidate) {
        const Element omega = power(field, candidate, field.ones() / 15);
        if (power(field, omega, 4) == (omega ^ 1)) return omega;
    }
}

/// For each x^i, its coordinates in the basis omega^a x^b: nibble b is the coefficient of x^b over GF(16).
std::vector<Word> tower_coordinates(Field field) {
    const Element omega = subfield_generator(field);
    LinearSpan<word_bits, word_bits> tower;
    for (std::size_t i = 0; i < field.bits; ++i) {
        tower.add(product(field, power(field, omega, i % 4), power(field, 2, i / 4)));
    }
    std::vector<Word> coordinates(field.bits);
    for (std::size_t i = 0; i < field.bits; ++i) {
        coordinates[i] = static_cast<Word>(tower.express(Element{1} << i).to_ulong());
    }
    return coordinates;
}

Element value_at(Element point, Word nibbles) {
    Element value = 0;
    for (std::size_t b = word_bits / 4; b-- > 0;) value = product(gf2_4, value, point) ^ ((nibbles >> (4 * b)) & 15);
    return value;
}

std::vector<Element> evaluation_forms(Field field) {
    const std::vector<Word> coordinates = tower_coordinates(field);
    std::vector<Element> forms;
    for (Element point = 0; forms.size() < bilinear_rank(field.bits); ++point) {
        std::array<Word, 4> value_bits{};
        for (std::size_t i = 0; i < field.bits; ++i) {
            const Element value = value_at(point, coordinates[i]);
            for (std::size_t bit = 0; bit < 4; ++bit) value_bits[bit] |= ((value >> bit) & 1) << i;
        }
        for (const Word form : karatsuba_forms(value_bits)) forms.push_back(form);
    }
    return forms;
}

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
    const std::vector<Element> forms = field == gf2 ? std::vector<Element>{1} : evaluation_forms(field);
    return {forms, solve_weights(field, forms)};
}

}  // namespace quadlab
