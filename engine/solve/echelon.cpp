#include "engine/solve/echelon.hpp"

#include <algorithm>
#include <utility>

#include "engine/solve/lanes.hpp"

namespace quadlab::solve {
namespace {

using systems::FiniteField;

class BitEchelon final : public Echelon {
public:
    void reset(std::size_t columns) override {
        columns_ = columns;
        row_.assign(divide_up(columns, 64), 0);
        if (kept_.size() < columns) kept_.resize(columns);
        for (std::vector<std::uint64_t>& row : kept_) row.clear();
    }

    void add(std::size_t column, Element value) override { row_[column / 64] ^= std::uint64_t{value} << (column % 64); }

    std::optional<std::size_t> insert() override {
        for (std::size_t word = 0; word < row_.size(); ++word) {
            // The leading word stays in a register, so finding the next pivot does not wait for the rest of the row.
            for (std::uint64_t lead = std::exchange(row_[word], 0); lead != 0;) {
                const std::size_t column = 64 * word + std::countr_zero(lead);
                std::vector<std::uint64_t>& pivot = kept_[column];
                if (pivot.empty()) {
                    pivot.assign(row_.begin() + static_cast<std::ptrdiff_t>(word), row_.end());
                    pivot[0] = lead;
                    std::ranges::fill(row_, 0);
                    return column;
                }
                lead ^= pivot[0];
                add_words(row_.data() + word + 1, pivot.data() + 1, pivot.size() - 1);
                count(columns_ - column);
            }
        }
        return std::nullopt;
    }

    Element entry(std::size_t pivot, std::size_t column) const override {
        return (kept_[pivot][column / 64 - pivot / 64] >> (column % 64)) & 1;
    }

private:
    static void add_words(std::uint64_t* __restrict to, const std::uint64_t* __restrict from, std::size_t words) {
        for (std::size_t i = 0; i < words; ++i) to[i] ^= from[i];
    }

    std::size_t columns_ = 0;
    std::vector<std::uint64_t> row_;
    /// By first column, each from the word of that column on.
    std::vector<std::vector<std::uint64_t>> kept_;
};

/// The kept rows are zero in each other's first columns. So one sum of them reduces a new row, and a short one if the
/// row is sparse.
class LaneEchelon final : public Echelon {
public:
    explicit LaneEchelon(FiniteField field) : field_(field), lanes_(Lanes::of(field)) {}

    void reset(std::size_t columns) override {
        row_.assign(columns, 0);
        touched_.clear();
        width_ = divide_up(columns, lanes_.count());
        place_of_.assign(columns, 0);
        places_.clear();
        cells_.assign(width_ * lanes_.planes(), {});
    }

    void add(std::size_t column, Element value) override {
        touched_.push_back(column);
        row_[column] = field_.add(row_[column], value);
    }

    std::optional<std::size_t> insert() override {
        for (std::size_t cell = reduce_row(); cell < width_; ++cell) {
            const std::size_t lane = lanes_.first_lane(cells_, cell);
            if (lane == lanes_.count()) continue;
            keep_row(cell, lane);
            return cell * lanes_.count() + lane;
        }
        return std::nullopt;
    }

    Element entry(std::size_t pivot, std::size_t column) const override {
        return lanes_.get(cells_, place_of_[pivot] + column / lanes_.count(), column % lanes_.count());
    }

private:
    static constexpr std::array<std::uint32_t, 1> row_in_hand{0};

    /// Leaves the row in hand in the first cells. Returns the first of them that may not be zero.
    std::size_t reduce_row() {
        std::fill_n(cells_.begin(), width_ * lanes_.planes(), cpu::Line{});
        std::size_t first = width_;
        others_.clear(), elements_.clear();
        for (const std::size_t column : touched_) {
            const Element value = std::exchange(row_[column], 0);
            if (value == 0) continue;
            first = std::min(first, column / lanes_.count());
            lanes_.set(cells_, column / lanes_.count(), column % lanes_.count(), value);
            if (place_of_[column] != 0) others_.push_back(place_of_[column]), elements_.push_back(field_.negate(value));
        }
        touched_.clear();
        if (!others_.empty()) combine(row_in_hand, others_, first);
        return first;
    }

    void keep_row(std::size_t cell, std::size_t lane) {
        const std::array place{static_cast<std::uint32_t>(cells_.size() / lanes_.planes())};
        cells_.resize(cells_.size() + width_ * lanes_.planes());
        elements_ = {field_.invert(lanes_.get(cells_, cell, lane))};
        combine(place, row_in_hand, cell);

        others_.clear(), elements_.clear();
        for (const std::uint32_t other : places_) {
            const Element value = lanes_.get(cells_, other + cell, lane);
            if (value != 0) others_.push_back(other), elements_.push_back(field_.negate(value));
        }
        combine(others_, place, cell);
        places_.push_back(place_of_[cell * lanes_.count() + lane] = place[0]);
    }

    /// Adds elements_ times the sources to the targets, from a cell of the rows on.
    void combine(Indices targets, Indices sources, std::size_t first) {
        if (all_rows_.size() < targets.size()) all_rows_ = first_indices(2 * targets.size());
        lanes_.prepare(factors_, elements_, sources.size());
        lanes_.combine({factors_, all_rows_, targets, sources, true, first, width_}, cells_, cells_);
        count(elements_.size() * (row_.size() - first * lanes_.count()));
    }

    FiniteField field_;
    const Lanes& lanes_;
    std::vector<Element> row_;
    std::vector<std::size_t> touched_;
    /// The cells of a row.
    std::size_t width_ = 0;
    Cells cells_;
    /// Where the kept rows start in cells_: in the order of their coming, and by first column, with zero for none.
    IndexList places_, place_of_;

    // Scratch space.
    IndexList others_, all_rows_;
    std::vector<Element> elements_;
    Factors factors_;
};

}  // namespace

std::unique_ptr<Echelon> Echelon::create(FiniteField field) {
    if (field.order() == 2) return std::make_unique<BitEchelon>();
    return std::make_unique<LaneEchelon>(field);
}

}  // namespace quadlab::solve
