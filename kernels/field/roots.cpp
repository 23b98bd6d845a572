#include "kernels/field/roots.hpp"

#include <stdexcept>
#include <utility>

namespace quadlab {
namespace {

/// The divisor is monic.
Polynomial remainder(Polynomial dividend, const Polynomial& divisor) {
    while (dividend.size() >= divisor.size() || (!dividend.empty() && dividend.back() == 0)) {
        const Element leading = dividend.back();
        for (std::size_t i = 1; i <= divisor.size() && leading != 0; ++i) {
            dividend[dividend.size() - i] ^= product(gf2_32, leading, divisor[divisor.size() - i]);
        }
        dividend.pop_back();
    }
    return dividend;
}

/// `a` is monic, and so is the result.
Polynomial common_divisor(Polynomial a, Polynomial b) {
    while (!b.empty()) {
        const Element inverse = power(gf2_32, b.back(), gf2_32.ones() - 1);
        for (Element& coefficient : b) coefficient = product(gf2_32, coefficient, inverse);
        a = remainder(std::move(a), b);
        std::swap(a, b);
    }
    return a;
}

/// The trace of c Y, the sum of (c Y)^(2^i), modulo `modulus`.
Polynomial trace(Element c, const Polynomial& modulus) {
    Polynomial sum(modulus.size());
    Polynomial term{0, c};
    for (std::size_t i = 0; i < gf2_32.bits; ++i) {
        Polynomial square(2 * term.size());
        for (std::size_t j = 0; j < term.size(); ++j) {
            sum[j] ^= term[j];
            square[2 * j] = product(gf2_32, term[j], term[j]);
        }
        term = remainder(std::move(square), modulus);
    }
    return remainder(std::move(sum), modulus);
}

}  // namespace

// Berlekamp's trace algorithm. The trace of c Y is 0 at some roots and 1 at the others, so a common divisor keeps the
// former. Any two roots are told apart by some c of a basis.
Element find_root(Polynomial polynomial) {
    for (std::size_t i = 0; i < gf2_32.bits && polynomial.size() > 2; ++i) {
        Polynomial factor = common_divisor(polynomial, trace(Element{1} << i, polynomial));
        if (factor.size() > 1) polynomial = std::move(factor);
    }
    if (polynomial.size() != 2) throw std::logic_error("the polynomial does not split");
    return polynomial[0];
}

}  // namespace quadlab
