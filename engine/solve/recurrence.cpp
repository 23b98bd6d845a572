#include "engine/solve/recurrence.hpp"

#include <algorithm>

#include "kernels/api/error.hpp"

namespace quadlab::solve {
namespace {

/// 2w rows, each a vector of polynomials p and the error of p times the sequence's series. Each order cancels one more
/// coefficient of every error: half of the rows gain multiples of the others, and those others are multiplied by x.
class Basis {
public:
    Basis(const Lanes& lanes, const Cells& sequence)
        : lanes_(lanes),
          w_(lanes.count()),
          orders_(sequence.size() / lanes.planes() / w_),
          cells_(lanes.cells(2 * w_ * row_cells())),
          by_degree_(first_indices(2 * w_)),
          all_(by_degree_) {
        for (std::size_t j = 0; j < 2 * w_; ++j) {
            const auto first = static_cast<std::uint32_t>(j * row_cells());
            const Row& row = rows_.emplace_back(Row{first, first + static_cast<std::uint32_t>(2 * orders_), j / w_});
            lanes.set(cells_, j < w_ ? row.polynomial : row.error, j % w_, 1);
            for (std::size_t cell = 0; j < w_ && cell < orders_ * w_; ++cell)
                lanes.set(cells_, row.error + cell / w_, cell % w_, lanes.get(sequence, cell, j));
        }
    }

    Recurrences run(const Means& means) {
        for (std::size_t order = 0; order < orders_; ++order) {
            throw_if_stopped(means.stop);
            find_pivots();
            add_pivots(&Row::error, orders_ - order, means);
            add_pivots(&Row::polynomial, pivots_.empty() ? 0 : rows_[pivots_.back()].degree + 1, means);
            for (const std::uint32_t j : others_) ++rows_[j].error;
            for (const std::uint32_t j : pivots_) --rows_[j].polynomial, ++rows_[j].degree;
            std::ranges::stable_sort(by_degree_, {}, [&](std::uint32_t j) { return rows_[j].degree; });
            means.report(static_cast<double>(order + 1) / static_cast<double>(orders_));
        }
        return shortest();
    }

private:
    /// The cells of the error's first coefficient that is still to cancel, and of the polynomial's constant.
    struct Row {
        std::uint32_t error, polynomial;
        std::size_t degree;
    };

    /// The polynomial moves down as it is multiplied by x, and has zeros above it. An odd count spreads the rows over
    /// the cache.
    std::size_t row_cells() const { return (3 * orders_ + 4) | 1; }

    /// Sorts the rows into pivots and others, by Gaussian elimination of their errors' first coefficients. Each row has
    /// two cells here: that coefficient, and the multiples of the pivots that were added to it.
    void find_pivots() {
        const systems::FiniteField field = lanes_.field();
        Cells work = lanes_.cells(4 * w_);
        for (std::size_t i = 0; i < 2 * w_; ++i)
            std::copy_n(&cells_[rows_[by_degree_[i]].error * lanes_.planes()], lanes_.planes(),
                        &work[2 * i * lanes_.planes()]);
        pivots_.clear(), others_.clear();
        IndexList places, targets;
        Cells scaled = lanes_.cells(2);
        for (std::uint32_t i = 0; i < 2 * w_; ++i) {
            const std::array own{2 * i};
            const std::size_t lane = lanes_.first_lane(work, own[0]);
            (lane == w_ ? others_ : pivots_).push_back(by_degree_[i]);
            if (lane == w_) {
                places.push_back(own[0] + 1);
                continue;
            }
            lanes_.set(work, own[0] + 1, pivots_.size() - 1, 1);
            elements_ = {field.negate(field.invert(lanes_.get(work, own[0], lane)))};
            lanes_.prepare(factors_, elements_, 1);
            lanes_.combine({factors_, all_, Indices(all_).first(1), own, false, 0, 2}, work, scaled);
            elements_.clear(), targets.clear();
            for (std::uint32_t later = own[0] + 2; later < 4 * w_; later += 2)
                targets.push_back(later), elements_.push_back(lanes_.get(work, later, lane));
            lanes_.prepare(factors_, elements_, 1);
            lanes_.combine({factors_, all_, targets, Indices(all_).first(1), true, 0, 2}, scaled, work);
        }
        elements_.clear();
        for (const std::uint32_t place : places) {
            for (std::size_t pivot = 0; pivot < pivots_.size(); ++pivot)
                elements_.push_back(lanes_.get(work, place, pivot));
        }
        lanes_.prepare(factors_, elements_, pivots_.size());
    }

    void add_pivots(std::uint32_t Row::* part, std::size_t length, const Means& means) {
        IndexList sources, targets;
        for (const std::uint32_t j : pivots_) sources.push_back(rows_[j].*part);
        for (const std::uint32_t j : others_) targets.push_back(rows_[j].*part);
        const std::size_t products = sources.size() * targets.size() * length;
        multiplications_ += products * w_;
        means.team.share_out(
            length, static_cast<double>(products) * lanes_.seconds_per_cell(), means.stop,
            [&](std::size_t first, std::size_t end) {
                // The sources of a short stretch stay in the first cache for all the targets.
                for (constexpr std::size_t stretch = 4; first < end; first += stretch)
                    lanes_.combine({factors_, all_, targets, sources, true, first, std::min(end, first + stretch)},
                                   cells_, cells_);
            });
    }

    /// A recurrence is a polynomial read backwards.
    Recurrences shortest() const {
        const std::size_t length = rows_[by_degree_[w_ - 1]].degree + 1;
        Recurrences found{length, lanes_.cells(length * w_), multiplications_};
        for (std::size_t j = 0; j < w_; ++j) {
            const Row& row = rows_[by_degree_[j]];
            for (std::size_t cell = 0; cell < (row.degree + 1) * w_; ++cell)
                lanes_.set(found.cells, cell, j,
                           lanes_.get(cells_, row.polynomial + row.degree - cell / w_, cell % w_));
        }
        return found;
    }

    const Lanes& lanes_;
    std::size_t w_, orders_;
    Cells cells_;
    std::vector<Row> rows_;
    IndexList by_degree_, all_, pivots_, others_;
    /// What each of the others gains of each pivot.
    Factors factors_;
    std::vector<Element> elements_;
    std::uint64_t multiplications_ = 0;
};

}  // namespace

Recurrences find_recurrences(const Lanes& lanes, const Cells& sequence, const Means& means) {
    return Basis(lanes, sequence).run(means);
}

}  // namespace quadlab::solve
