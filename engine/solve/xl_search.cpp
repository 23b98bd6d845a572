// XL below one guess, by dense elimination or by Wiedemann's method.
#include <algorithm>
#include <map>

#include "engine/solve/wiedemann.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::solve {
namespace {

using systems::Point;

class XlSearch final : public Search {
public:
    XlSearch(const Problem& problem, const Strategy& strategy, Means means)
        : problem_(problem), strategy_(strategy), means_(std::move(means)) {}

    bool complete(Point& point) override {
        ++effort.guesses;
        return descend(point, first_unknowns_);
    }

private:
    /// Below this many columns, dense elimination is the quicker.
    static constexpr std::size_t few_columns = 1000;

    bool descend(Point& point, std::size_t unknowns) {
        throw_if_stopped(means_.stop);
        if (unknowns == 0) return problem_.accepts(point);
        const Monomials& columns = monomials(unknowns, strategy_.degrees[unknowns - 1]);
        const bool fits = static_cast<double>(columns.size()) <= max_dense_columns(field_);
        if (trusts_wiedemann_ && (unknowns == first_unknowns_ || columns.size() > few_columns)) {
            if (const std::optional<bool> found = try_wiedemann(point, columns)) return *found;
            // Equations that are far from random will fail it at every guess.
            trusts_wiedemann_ = !fits;
        }
        if (fits) return try_dense(point, unknowns);
        return is_exhaustive = false;
    }

    bool try_values(Point& point, std::size_t unknowns, std::span<const Element> values) {
        return std::ranges::any_of(values, [&](Element value) {
            point[unknowns - 1] = value;
            return descend(point, unknowns - 1);
        });
    }

    /// Empty if the method fails. If there is one solution, the null space gives all of it.
    std::optional<bool> try_wiedemann(Point& point, const Monomials& columns) {
        const std::size_t unknowns = columns.unknowns();
        Expansion expansion(problem_, columns, point, unknowns);
        std::vector<std::vector<SparsePolynomial>> steps;
        while (steps.size() < problem_.targets.size() && (std::size_t{2} << steps.size()) <= columns.degree())
            steps.push_back(expansion.equations(steps.size()));
        const Macaulay matrix(Lanes::of(field_), columns, steps, random_);
        const NullSpace space(Lanes::of(field_), matrix, random_, means_);
        effort.multiplications += space.multiplications();
        note_matrix(columns.degree(), matrix.size(), matrix.size());

        std::size_t known = 0;
        for (; known < unknowns; ++known) {
            const auto line = space.relation(std::array{Monomial{0}, Monomials::of_unknown(known)});
            if (!line || line->size() != 2) break;
            point[known] = field_.negate(line->front());
        }
        if (known == unknowns && problem_.accepts(point)) return true;
        if (!space.is_whole()) return std::nullopt;
        if (known == unknowns) return false;
        std::vector<Monomial> powers{0};
        while (powers.size() < columns.size() - columns.first_univariate_column())
            powers.push_back(columns.product(powers.back(), Monomials::of_unknown(unknowns - 1)));
        if (const auto polynomial = space.relation(powers))
            return try_values(point, unknowns, field_.roots(*polynomial));
        return field_.order() <= 16 ? std::optional(try_values(point, unknowns, first_indices(field_.order())))
                                    : std::nullopt;
    }

    /// The degrees hold for random equations. Where others need more, a small field's values are all tried. A large
    /// field gets a few values, in case the unknown is free, and then higher degrees.
    bool try_dense(Point& point, std::size_t unknowns) {
        constexpr std::size_t most_extra_degrees = 16;
        constexpr std::size_t most_extra_columns = 3000;
        const std::size_t planned = strategy_.degrees[unknowns - 1];
        for (std::size_t degree = planned; degree <= planned + most_extra_degrees; degree += 2) {
            if (degree > planned && monomials(unknowns, degree).size() > most_extra_columns) break;
            if (const auto polynomial = eliminate(point, unknowns, degree))
                return try_values(point, unknowns, field_.roots(*polynomial));
            if (field_.order() <= 256) return try_values(point, unknowns, first_indices(field_.order()));
            const auto any = [&] { return static_cast<Element>(random_() % field_.order()); };
            if (degree == planned && try_values(point, unknowns, std::array{Element{0}, any(), any()})) return true;
        }
        return is_exhaustive = false;
    }

    const Monomials& monomials(std::size_t unknowns, std::size_t degree) {
        return monomials_.try_emplace({unknowns, degree}, field_.order(), unknowns, degree).first->second;
    }

    void note_matrix(std::size_t degree, std::size_t rows, std::size_t columns) {
        if (columns > effort.columns)
            std::tie(effort.degree, effort.rows, effort.columns) = std::tie(degree, rows, columns);
    }

    /// A polynomial in the last unknown that the equations imply, lowest coefficient first. The rows come in order of
    /// their degree, so it may stop below the limit.
    std::optional<Polynomial> eliminate(const Point& point, std::size_t unknowns, std::size_t limit) {
        const Monomials& columns = monomials(unknowns, limit);
        Expansion expansion(problem_, columns, point, unknowns);
        echelon_->reset(columns.size());
        used_columns_ = rows_ = rank_ = rows_since_linear_ = 0;
        for (std::size_t degree = 2; degree <= limit; ++degree) {
            const std::uint64_t before = echelon_->multiplications();
            add_rows(columns, expansion, degree);
            effort.multiplications += echelon_->multiplications() - before;
            note_matrix(degree, rows_, columns.count_up_to(degree));
            if (used_columns_ <= columns.first_univariate_column()) continue;
            const std::size_t pivot = used_columns_ - 1;
            Polynomial polynomial;
            for (std::size_t column = columns.size(); column-- > pivot;)
                polynomial.push_back(echelon_->entry(pivot, column));
            return polynomial;
        }
        return std::nullopt;
    }

    void add_rows(const Monomials& columns, Expansion& expansion, std::size_t degree) {
        for (std::size_t step = 0; step < problem_.targets.size() && (std::size_t{2} << step) <= degree; ++step) {
            const std::size_t own = degree - (std::size_t{2} << step);
            for (auto multiplier = static_cast<Monomial>(own == 0 ? 0 : columns.count_up_to(own - 1));
                 multiplier < columns.count_up_to(own); ++multiplier) {
                for (const SparsePolynomial& equation : expansion.equations(step)) {
                    if (!add_row(columns, multiplier, equation)) return;
                }
                if (columns.size() > few_columns && columns.unknowns() == first_unknowns_)
                    means_.report(static_cast<double>(rank_) / static_cast<double>(columns.size()));
            }
        }
    }

    /// Returns whether more rows are wanted.
    bool add_row(const Monomials& columns, Monomial multiplier, const SparsePolynomial& equation) {
        // After a wrong guess, 1 = 0 tends to follow a linear equation closely, and spares the next matrix.
        constexpr std::size_t rows_after_linear = 32;
        throw_if_stopped(means_.stop);
        for (const auto [monomial, coefficient] : equation)
            echelon_->add(columns.column(columns.product(multiplier, monomial)), coefficient);
        ++rows_;
        if (const auto pivot = echelon_->insert()) used_columns_ = std::max(used_columns_, *pivot + 1), ++rank_;
        if (used_columns_ == columns.size()) return false;
        return used_columns_ + 1 != columns.size() || ++rows_since_linear_ < rows_after_linear;
    }

    const Problem& problem_;
    const Strategy& strategy_;
    Means means_;
    systems::FiniteField field_ = problem_.system.field;
    std::size_t first_unknowns_ = problem_.system.variables() - strategy_.guessed;
    bool trusts_wiedemann_ = strategy_.algorithm == Algorithm::wiedemann;
    std::mt19937_64 random_{1};  // NOLINT(bugprone-random-generator-seed): a search can be repeated.
    std::unique_ptr<Echelon> echelon_ = Echelon::create(field_);
    std::map<std::pair<std::size_t, std::size_t>, Monomials> monomials_;

    // The current dense matrix.
    std::size_t rows_ = 0;
    std::size_t rank_ = 0;
    std::size_t rows_since_linear_ = 0;
    /// One past the last column at which a row starts.
    std::size_t used_columns_ = 0;
};

}  // namespace

std::unique_ptr<Search> make_xl_search(const Problem& problem, const Strategy& strategy, Means means) {
    return std::make_unique<XlSearch>(problem, strategy, std::move(means));
}

}  // namespace quadlab::solve
