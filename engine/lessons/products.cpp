#include "engine/lessons/products.hpp"

#include <algorithm>
#include <set>

#include "kernels/field/bilinear.hpp"

namespace quadlab::lessons {
namespace {

/// The sum of the basis elements that each number picks, for every number.
std::vector<Element> all_sums(const std::vector<Element>& basis) {
    std::vector<Element> sums{0};
    for (const Element element : basis) {
        for (std::size_t i = 0, count = sums.size(); i < count; ++i) sums.push_back(sums[i] ^ element);
    }
    return sums;
}

Element place_of(const std::vector<Element>& list, Element element) {
    return static_cast<Element>(std::ranges::find(list, element) - list.begin());
}

bool has_no_repeat(const std::vector<Element>& list) {
    return std::set(list.begin(), list.end()).size() == list.size();
}

std::vector<Element> first_powers(Field field, Element base, std::size_t count) {
    std::vector<Element> powers{1};
    while (powers.size() < count) powers.push_back(product(field, powers.back(), base));
    return powers;
}

ShiftAndAdd by_shifts(Field field, Element a, Element b) {
    ShiftAndAdd work;
    for (std::size_t i = 0; i < field.bits; ++i)
        work.unreduced ^= work.partials.emplace_back(((b >> i) & 1) * (a << i));
    work.product = work.unreduced;
    for (std::size_t shift = field.bits - 1; shift-- > 0;) {
        if ((work.product >> (field.bits + shift)) == 0) continue;
        work.shifts.push_back(shift);
        work.product ^= static_cast<Element>(field.modulus << shift);
    }
    return work;
}

Logarithms by_logarithms(Field field, Element a, Element b) {
    Logarithms work{.generator = 2};
    while (!has_no_repeat(first_powers(field, work.generator, field.ones()))) ++work.generator;
    const std::vector<Element> powers = first_powers(field, work.generator, field.ones());
    if (a != 0) work.of_a = place_of(powers, a);
    if (b != 0) work.of_b = place_of(powers, b);
    if (work.of_a && work.of_b) work.product = powers[(*work.of_a + *work.of_b) % field.ones()];
    return work;
}

Tower by_tower(Field field, Element a, Element b) {
    const Field small = field == gf2_8 ? gf2_4 : Field{2, 0x7};
    // Both small moduli are y^k + y + 1, and a root of it embeds the small field.
    Element root = 2;
    while (power(field, root, small.bits) != (root ^ 1)) ++root;
    std::vector<Element> basis = first_powers(field, root, small.bits);
    for (std::size_t i = 0; i < small.bits; ++i) basis.push_back(times_x(field, basis[i]));
    const std::vector<Element> elements = all_sums(basis);
    const auto halves = [&](Element element) {
        const Element place = place_of(elements, element);
        return Halves{place & small.ones(), place >> small.bits};
    };

    Tower work{.subfield = small, .a = halves(a), .b = halves(b), .x_squared = halves(4)};
    for (Element i = 0; i < field.order(); ++i) work.table.push_back(product(small, i >> small.bits, i & small.ones()));
    const auto look_up = [&](Element i, Element j) { return work.table[i << small.bits | j]; };
    const Element top = look_up(work.a.high, work.b.high);
    work.c = {look_up(work.a.low, work.b.low) ^ look_up(top, work.x_squared.low),
              look_up(work.a.low, work.b.high) ^ look_up(work.a.high, work.b.low) ^ look_up(top, work.x_squared.high)};
    work.product = elements[work.c.high << small.bits | work.c.low];
    return work;
}

NormalBasis by_normal_basis(Field field, Element a, Element b) {
    const std::size_t k = field.bits;
    NormalBasis work{.beta = 1};
    std::vector<Element> basis;
    do {
        basis = {++work.beta};
        while (basis.size() < k) basis.push_back(product(field, basis.back(), basis.back()));
    } while (!has_no_repeat(all_sums(basis)));
    const std::vector<Element> elements = all_sums(basis);
    work.a = place_of(elements, a);
    work.b = place_of(elements, b);
    work.matrix.resize(k);
    for (std::size_t i = 0; i < k; ++i) {
        for (std::size_t j = 0; j < k; ++j) {
            if ((place_of(elements, product(field, basis[i], basis[j])) & 1) == 0) continue;
            work.matrix[i] |= Element{1} << j;
            for (std::size_t s = 0; s < k; ++s)
                work.c ^= ((work.a >> ((i + s) % k)) & (work.b >> ((j + s) % k)) & 1) << s;
        }
    }
    work.product = elements[work.c];
    return work;
}

LinearForms by_forms(Field field, Element a, Element b) {
    const BilinearScheme scheme = derive_bilinear_scheme(field);
    LinearForms work{.weights = scheme.weights};
    for (std::size_t r = 0; r < scheme.forms.size(); ++r) {
        work.of_a |= (std::popcount(scheme.forms[r] & a) & 1U) << r;
        work.of_b |= (std::popcount(scheme.forms[r] & b) & 1U) << r;
        work.product ^= spread((work.of_a & work.of_b) >> r) & scheme.weights[r];
    }
    return work;
}

}  // namespace

WorkedProduct work_product(Field field, Element a, Element b) {
    return {field,
            a,
            b,
            by_shifts(field, a, b),
            by_logarithms(field, a, b),
            by_tower(field, a, b),
            by_normal_basis(field, a, b),
            by_forms(field, a, b)};
}

}  // namespace quadlab::lessons
