#include "engine/solve/macaulay.hpp"

#include <algorithm>
#include <cmath>

namespace quadlab::solve {

std::vector<RowShare> share_rows(std::uint64_t q, std::size_t unknowns, std::span<const security::Equations> equations,
                                 std::size_t degree) {
    const auto monomials = [&](std::size_t up_to) { return security::xl_corank(q, unknowns, {}, up_to); };
    std::vector<RowShare> shares(std::ranges::count_if(equations, [&](auto group) { return group.degree <= degree; }));
    double taken = 0;
    for (std::size_t i = shares.size(); i-- > 0;) {
        const double multipliers = monomials(degree - equations[i].degree);
        // A few rows more than the lower degrees lack make up for unlucky choices.
        const double lacking = security::xl_corank(q, unknowns, equations.first(i), degree);
        const double wanted = std::min(monomials(degree), std::floor(1.1 * lacking) + 8) - taken;
        shares[i] = {std::clamp(wanted, 0.0, multipliers * static_cast<double>(equations[i].count)), multipliers,
                     monomials(equations[i].degree)};
        taken += shares[i].rows;
    }
    return shares;
}

Macaulay::Macaulay(const Lanes& lanes, const Monomials& monomials, std::span<const std::vector<SparsePolynomial>> steps,
                   std::mt19937_64& random)
    : lanes_(lanes), size_(monomials.size()), places_(first_indices(size_)) {
    const systems::FiniteField field = lanes.field();
    std::vector<security::Equations> equations;
    for (const std::vector<SparsePolynomial>& step : steps)
        equations.push_back({std::size_t{2} << equations.size(), step.size()});
    for (const RowShare& share : share_rows(field.order(), monomials.unknowns(), equations, monomials.degree())) {
        const std::vector<SparsePolynomial>& step = steps[groups_.size()];
        const auto terms = static_cast<std::size_t>(share.terms);
        std::vector<Element> elements(step.size() * terms);
        for (std::size_t row = 0; row < step.size(); ++row) {
            for (const auto [term, coefficient] : step[row])
                elements[row * terms + term] = field.add(elements[row * terms + term], coefficient);
        }
        Group& group = groups_.emplace_back(Group{step.size()});
        lanes.prepare(group.factors, elements, terms);
        group.columns.reserve(static_cast<std::size_t>(share.multipliers) * terms);
        for (Monomial multiplier = 0; multiplier < share.multipliers; ++multiplier) {
            for (Monomial term = 0; term < terms; ++term) group.columns.push_back(monomials.product(multiplier, term));
        }
        add_bands(static_cast<std::size_t>(share.rows), random);
    }
}

// The rows are spread evenly over the last group's multipliers.
void Macaulay::add_bands(std::size_t rows, std::mt19937_64& random) {
    const Group& group = groups_.back();
    const std::size_t multipliers = group.columns.size() / group.factors.columns;
    IndexList pool = first_indices(group.equations);
    for (std::size_t multiplier = 0; multiplier < multipliers; ++multiplier) {
        const std::size_t count = rows * (multiplier + 1) / multipliers - rows * multiplier / multipliers;
        bands_.push_back({static_cast<std::uint32_t>(groups_.size() - 1), static_cast<std::uint32_t>(multiplier),
                          static_cast<std::uint32_t>(equations_.size()), static_cast<std::uint32_t>(count)});
        for (std::size_t i = 0; i < count; ++i) {
            std::swap(pool[i], pool[i + random() % (pool.size() - i)]);
            equations_.push_back(pool[i]);
        }
    }
    entries_ += rows * group.factors.columns;
}

Indices Macaulay::sources(std::size_t group, std::size_t multiplier) const {
    const std::size_t terms = groups_[group].factors.columns;
    return Indices(groups_[group].columns).subspan(multiplier * terms, terms);
}

void Macaulay::multiply(const Cells& from, Cells& to, const Means& means) const {
    const double seconds = static_cast<double>(entries_) * lanes_.seconds_per_cell();
    means.team.share_out(bands_.size(), seconds, means.stop, [&](std::size_t first, std::size_t end) {
        for (const Band band : std::span(bands_).subspan(first, end - first)) {
            lanes_.combine({groups_[band.group].factors, Indices(equations_).subspan(band.first_row, band.rows),
                            Indices(places_).subspan(band.first_row, band.rows), sources(band.group, band.multiplier)},
                           from, to);
        }
    });
    std::fill(to.begin() + static_cast<std::ptrdiff_t>(equations_.size() * lanes_.planes()), to.end(), cpu::Line{});
}

void Macaulay::multiply_all(const Cells& from, const std::function<void(const Cells&, std::size_t)>& take) const {
    for (const Band& band : bands_) {
        const Group& group = groups_[band.group];
        const IndexList all = first_indices(group.equations);
        Cells sums = lanes_.cells(all.size());
        lanes_.combine({group.factors, all, all, sources(band.group, band.multiplier)}, from, sums);
        take(sums, all.size());
    }
}

}  // namespace quadlab::solve
