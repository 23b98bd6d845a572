#include "engine/solve/echelon.hpp"

#include <algorithm>
#include <utility>

namespace quadlab::solve {
namespace {

using systems::FiniteField;

/// The kept rows, each from the word of its first column on.
template <class Cell>
class Triangle {
public:
    void reset(std::size_t columns) {
        if (rows_.size() < columns) rows_.resize(columns);
        for (std::vector<Cell>& row : rows_) row.clear();
    }
    std::vector<Cell>& operator[](std::size_t pivot) { return rows_[pivot]; }
    const std::vector<Cell>& operator[](std::size_t pivot) const { return rows_[pivot]; }

private:
    std::vector<std::vector<Cell>> rows_;
};

class BitEchelon final : public Echelon {
public:
    void reset(std::size_t columns) override {
        columns_ = columns;
        row_.assign(divide_up(columns, 64), 0);
        kept_.reset(columns);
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
    Triangle<std::uint64_t> kept_;
};

/// to += factor * from over a binary field, through the products of the factor with every value of each byte.
template <std::size_t Bytes>
void add_binary_multiple(Field field, Element* to, std::span<const Element> from, Element factor) {
    std::array<std::array<Element, 256>, Bytes> tables;
    for (auto& table : tables) {
        table[0] = 0;
        for (std::size_t filled = 1; filled < table.size(); filled *= 2, factor = times_x(field, factor)) {
            for (std::size_t i = 0; i < filled; ++i) table[filled + i] = table[i] ^ factor;
        }
    }
    for (const Element entry : from) {
        Element sum = *to;
        for (std::size_t byte = 0; byte < Bytes; ++byte) sum ^= tables[byte][(entry >> (8 * byte)) & 255];
        *to++ = sum;
    }
}

/// Over a prime field the row in hand stays unreduced: a word holds 65,536 products of two bytes.
class WordEchelon final : public Echelon {
public:
    explicit WordEchelon(FiniteField field) : field_(field) {}

    void reset(std::size_t columns) override {
        row_.assign(columns, 0);
        kept_.reset(columns);
    }

    void add(std::size_t column, Element value) override { row_[column] = field_.add(row_[column], value); }

    std::optional<std::size_t> insert() override {
        for (std::size_t column = 0; column < row_.size(); ++column) {
            const Element lead = reduced(row_[column]);
            const std::span rest = std::span(row_).subspan(column);
            std::vector<Element>& pivot = kept_[column];
            if (lead != 0 && pivot.empty()) {
                pivot.assign(rest.size(), 0);
                for (Element& entry : rest) entry = reduced(entry);
                add_multiple(pivot.data(), rest, field_.invert(lead));
                for (Element& entry : pivot) entry = reduced(entry);
                std::ranges::fill(rest, 0);
                return column;
            }
            if (lead != 0) add_multiple(rest.data(), pivot, field_.negate(lead));
            row_[column] = 0;
        }
        return std::nullopt;
    }

    Element entry(std::size_t pivot, std::size_t column) const override { return kept_[pivot][column - pivot]; }

private:
    Element reduced(Element entry) const { return field_.add(entry, 0); }

    void add_multiple(Element* to, std::span<const Element> from, Element factor) {
        count(from.size());
        if (field_.odd_prime != 0) {
            for (const Element entry : from) *to++ += factor * entry;
        } else if (field_.packing.bits <= 8) {
            add_binary_multiple<1>(field_.packing, to, from, factor);
        } else {
            add_binary_multiple<4>(field_.packing, to, from, factor);
        }
    }

    FiniteField field_;
    std::vector<Element> row_;
    Triangle<Element> kept_;
};

}  // namespace

std::unique_ptr<Echelon> Echelon::create(FiniteField field) {
    if (field.order() == 2) return std::make_unique<BitEchelon>();
    return std::make_unique<WordEchelon>(field);
}

}  // namespace quadlab::solve
