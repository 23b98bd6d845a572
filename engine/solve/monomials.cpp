#include "engine/solve/monomials.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>

namespace quadlab::solve {

Monomials::Monomials(std::uint64_t q, std::size_t unknowns, std::size_t degree) : unknowns_(unknowns) {
    // A string of exponents, one for each unknown.
    std::vector<std::u16string> exponents{std::u16string(unknowns, 0)};
    std::unordered_map<std::u16string, Monomial> known{{exponents[0], 0}};
    for (Monomial monomial = 0; counts_.size() <= degree; counts_.push_back(size())) {
        for (; monomial < counts_.back(); ++monomial) {
            for (std::uint32_t i = 0; i < unknowns; ++i) {
                std::u16string multiple = exponents[monomial];
                if (++multiple[i] == q) multiple[i] = 1;
                const auto [place, is_new] = known.try_emplace(multiple, static_cast<Monomial>(size()));
                if (is_new) exponents.push_back(multiple), factors_.push_back({monomial, i});
                multiples_.push_back(place->second);
            }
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
