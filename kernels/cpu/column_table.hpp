// Berbain, Billet and Gilbert's look-up tables. A column is what one monomial contributes to all polynomials at once,
// packed as a step's values. Evaluating a system is choosing columns and adding them up.
#pragma once

#include <bit>
#include <string>

#include "kernels/cpu/machine_words.hpp"
#include "kernels/field/bitslice.hpp"

namespace quadlab::cpu {

inline constexpr std::size_t max_column_table_mebibytes = 128;

using ColumnIndex = std::uint32_t;

template <class W>
class ColumnTable {
public:
    /// The columns start as zero. Throws TooLarge.
    ColumnTable(const Shape& shape, std::size_t columns) : words_(value_words<W>(shape)) {
        if (const std::size_t size = divide_up(columns * words_ * sizeof(W), 1 << 20);
            size > max_column_table_mebibytes) {
            throw TooLarge("its look-up tables would take " + std::to_string(size) + " MiB, over the limit of " +
                           std::to_string(max_column_table_mebibytes) + " MiB");
        }
        table_.resize(columns * words_ + 1);
    }

    std::size_t bytes() const { return (table_.size() - 1) * sizeof(W); }

    /// Adds to a column the coefficients of a term, times x^power.
    void add_term(std::size_t column, const System& system, std::size_t term, std::size_t power = 0) {
        for (std::size_t row = 0; row < system.shape.polynomials; ++row) {
            Element coefficient = system.coefficient(row, term);
            for (std::size_t i = 0; i < power; ++i) coefficient = times_x(system.shape.field, coefficient);
            add_window<W>(&table_[column * words_], value_position(system.shape, row), coefficient);
        }
    }

    void add_column(std::size_t to, std::size_t from) {
        for (std::size_t w = 0; w < words_; ++w) table_[to * words_ + w] ^= table_[from * words_ + w];
    }

    /// Adds the chosen columns to `values`.
    void add_up(std::span<const ColumnIndex> chosen, W* values) const {
        for (std::size_t first = 0; first < words_; first += max_strip) {
            add_strip<max_strip>(words_ - first, &table_[first], chosen, values + first);
        }
    }

private:
    /// As many sums as stay in registers.
    static constexpr std::size_t max_strip = 10;

    template <std::size_t Words>
    void add_strip(std::size_t left, const W* strip, std::span<const ColumnIndex> chosen, W* values) const {
        if constexpr (Words > 1) {
            if (left < Words) return add_strip<Words - 1>(left, strip, chosen, values);
        }
        std::array<W, Words> sums{};
        for (const ColumnIndex index : chosen) {
            const W* const column = strip + index * words_;
            QUADLAB_UNROLL
            for (std::size_t w = 0; w < Words; ++w) keep_scalar(sums[w] ^= column[w]);
        }
        QUADLAB_UNROLL
        for (std::size_t w = 0; w < Words; ++w) values[w] ^= sums[w];
    }

    std::size_t words_;
    std::vector<W> table_;
};

/// Calls visit(i) for each set bit i, from the lowest.
template <class W, class Visit>
void for_each_set_bit(W word, const Visit& visit) {
    for (; word != 0; word &= word - 1) visit(static_cast<ColumnIndex>(std::countr_zero(word)));
}

}  // namespace quadlab::cpu
