#include "engine/solve/monomials.hpp"

#include <algorithm>

namespace quadlab::solve {

// A monomial is its unknowns in rising order, and is made from the one without its last unknown.
Monomials::Monomials(std::uint64_t q, std::size_t unknowns, std::size_t degree) : unknowns_(unknowns) {
    const auto multiple = [&](Monomial monomial, std::size_t i) -> Monomial& {
        return multiples_[monomial * unknowns + i];
    };
    for (Monomial first = 0; counts_.size() <= degree; counts_.push_back(size())) {
        const auto end = static_cast<Monomial>(size());
        multiples_.resize(end * unknowns);
        for (Monomial monomial = first; monomial < end; ++monomial) {
            const std::uint32_t last = factors_[monomial].unknown;
            Monomial base = monomial;
            std::size_t exponent = 0;
            for (; base != 0 && factors_[base].unknown == last; base = factors_[base].rest) ++exponent;
            const bool wraps = exponent + 1 == q;
            if (wraps) multiple(monomial, last) = multiple(base, last);
            for (std::uint32_t i = wraps ? last + 1 : last; i < unknowns; ++i) {
                multiple(monomial, i) = static_cast<Monomial>(size());
                factors_.push_back({monomial, i});
            }
        }
        for (; first < end; ++first) {
            const auto [rest, last] = factors_[first];
            for (std::size_t i = 0; i < last; ++i) multiple(first, i) = multiple(multiple(rest, i), last);
        }
    }
    order_columns(std::min<std::uint64_t>(degree, q - 1));
}

void Monomials::order_columns(std::size_t powers) {
    columns_.assign(size(), 0);
    auto next = static_cast<std::uint32_t>(size());
    std::vector<bool> placed(size());
    const auto place = [&](Monomial monomial) {
        if (!placed[monomial]) columns_[monomial] = --next;
        placed[monomial] = true;
    };
    Monomial power = 0;
    place(power);
    for (std::size_t i = 0; i < powers; ++i) place(power = product(power, of_unknown(unknowns_ - 1)));
    first_univariate_ = next;
    for (Monomial monomial = 0; monomial < size(); ++monomial) place(monomial);
}

}  // namespace quadlab::solve
