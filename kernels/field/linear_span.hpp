// Gaussian elimination over GF(2), for deriving changes of basis. For public data only.
#pragma once

#include <bitset>
#include <stdexcept>
#include <vector>

namespace quadlab {

/// The span of up to Count vectors of Length bits.
template <std::size_t Length, std::size_t Count>
class LinearSpan {
public:
    using Vector = std::bitset<Length>;
    /// Bit i says whether the i-th vector added takes part in a sum.
    using Choice = std::bitset<Count>;

    void add(const Vector& vector) {
        Row row = eliminate(vector);
        row.choice.flip(added_++);
        if (row.sum.none()) return;
        while (!row.sum[row.pivot]) ++row.pivot;
        rows_.push_back(row);
    }

    /// The vectors that sum to `target`, which must lie in the span.
    Choice express(const Vector& target) const {
        const Row row = eliminate(target);
        if (row.sum.any()) throw std::logic_error("the vector lies outside the span");
        return row.choice;
    }

private:
    struct Row {
        Vector sum;
        Choice choice;
        std::size_t pivot = 0;
    };

    Row eliminate(const Vector& vector) const {
        Row rest{vector, {}};
        for (const Row& row : rows_) {
            if (!rest.sum[row.pivot]) continue;
            rest.sum ^= row.sum;
            rest.choice ^= row.choice;
        }
        return rest;
    }

    std::vector<Row> rows_;
    std::size_t added_ = 0;
};

}  // namespace quadlab
