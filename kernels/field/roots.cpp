#include "kernels/field/roots.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace quadlab {
namespace {

/// The divisor is monic.
Polynomial remainder(Field field, Polynomial dividend, const Polynomial& divisor) {
    while (dividend.size() >= divisor.size() || (!dividend.empty() && dividend.back() == 0)) {
        const Element leading = dividend.back();
        for (std::size_t i = 1; i <= divisor.size() && leading != 0; ++i) {
            dividend[dividend.size() - i] ^= product(field, leading, divisor[divisor.size() - i]);
        }
        dividend.pop_back();
    }
    return dividend;
}

/// The polynomial must not be zero.
void make_monic(Field field, Polynomial& polynomial) {
    const Element inverse = power(field, polynomial.back(), field.ones() - 1);
    for (Element& coefficient : polynomial) coefficient = product(field, coefficient, inverse);
}

Polynomial square(Field field, const Polynomial& polynomial, const Polynomial& modulus) {
    Polynomial result(2 * polynomial.size());
    for (std::size_t j = 0; j < polynomial.size(); ++j) result[2 * j] = product(field, polynomial[j], polynomial[j]);
    return remainder(field, std::move(result), modulus);
}

/// `a` is monic, and so is the result.
Polynomial common_divisor(Field field, Polynomial a, Polynomial b) {
    while (!b.empty()) {
        make_monic(field, b);
        a = remainder(field, std::move(a), b);
        std::swap(a, b);
    }
    return a;
}

/// The trace of c Y, the sum of (c Y)^(2^i), modulo `modulus`.
Polynomial trace(Field field, Element c, const Polynomial& modulus) {
    Polynomial sum(modulus.size());
    Polynomial term{0, c};
    for (std::size_t i = 0; i < field.bits; ++i) {
        for (std::size_t j = 0; j < term.size(); ++j) sum[j] ^= term[j];
        term = square(field, term, modulus);
    }
    return remainder(field, std::move(sum), modulus);
}

}  // namespace

// Berlekamp's trace algorithm. The trace of c Y is 0 at some roots and 1 at the others, so a common divisor keeps the
// former. Any two roots are told apart by some c of a basis.
Element find_root(Field field, Polynomial polynomial) {
    for (std::size_t i = 0; i < field.bits && polynomial.size() > 2; ++i) {
        Polynomial factor = common_divisor(field, polynomial, trace(field, Element{1} << i, polynomial));
        if (factor.size() > 1) polynomial = std::move(factor);
    }
    if (polynomial.size() != 2) throw std::logic_error("the polynomial does not split");
    return polynomial[0];
}

// Y^q - Y is the product of all Y - c, so a common divisor keeps each linear factor once.
std::vector<Element> find_roots(Field field, Polynomial polynomial) {
    make_monic(field, polynomial);
    Polynomial frobenius{0, 1};
    for (std::size_t i = 0; i < field.bits; ++i) frobenius = square(field, frobenius, polynomial);
    frobenius.resize(std::max<std::size_t>(2, frobenius.size()));
    frobenius[1] ^= 1;
    Polynomial linear_part = common_divisor(field, polynomial, remainder(field, frobenius, polynomial));

    std::vector<Element> roots;
    while (linear_part.size() > 1) {
        const Element root = roots.emplace_back(find_root(field, linear_part));
        // Division by Y - root.
        for (std::size_t i = linear_part.size() - 1; i-- > 0;)
            linear_part[i] ^= product(field, root, linear_part[i + 1]);
        linear_part.erase(linear_part.begin());
    }
    return roots;
}

}  // namespace quadlab
