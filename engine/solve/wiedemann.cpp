#include "engine/solve/wiedemann.hpp"

#include <cmath>

#include "engine/solve/recurrence.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::solve {
namespace {

/// A random matrix of T rows and w columns, with one entry in each row.
class RandomBlock {
public:
    RandomBlock(const Lanes& lanes, std::size_t rows, std::mt19937_64& random)
        : lanes_(lanes), columns_(lanes.count()), all_(first_indices(rows + lanes.count())) {
        const std::uint64_t q = lanes.field().order();
        std::vector<std::vector<Element>> entries(columns_.size());
        for (std::uint32_t row = 0; row < rows; ++row) {
            const std::size_t column = random() % columns_.size();
            columns_[column].rows.push_back(row);
            entries[column].push_back(static_cast<Element>(1 + random() % (q - 1)));
        }
        for (std::size_t j = 0; j < columns_.size(); ++j) {
            lanes.prepare(columns_[j].lying, entries[j], entries[j].size());
            lanes.prepare(columns_[j].standing, entries[j], 1);
        }
    }

    /// The w cells from `first` on become its transpose times the vectors.
    void project(const Cells& vectors, Cells& to, std::size_t first) const {
        for (std::size_t j = 0; j < columns_.size(); ++j) {
            const std::array target{static_cast<std::uint32_t>(first + j)};
            lanes_.combine({columns_[j].lying, all_, target, columns_[j].rows}, vectors, to);
        }
    }

    /// The vectors gain its product with the w cells from `first` on.
    void add_product(const Cells& from, std::size_t first, Cells& vectors) const {
        for (std::size_t j = 0; j < columns_.size(); ++j) {
            const std::array source{static_cast<std::uint32_t>(first + j)};
            lanes_.combine({columns_[j].standing, all_, columns_[j].rows, source, true}, from, vectors);
        }
    }

private:
    /// The rows that have an entry, and those entries as a matrix of one row, and of one column.
    struct Column {
        IndexList rows;
        Factors lying, standing;
    };

    const Lanes& lanes_;
    std::vector<Column> columns_;
    IndexList all_;
};

/// Adds a cell to the echelon's row in hand. Returns whether it is zero.
bool add_cell(Echelon& echelon, const Lanes& lanes, const Cells& cells, std::size_t cell) {
    const std::size_t first = lanes.first_lane(cells, cell);
    for (std::size_t lane = first; lane < lanes.count(); ++lane) echelon.add(lane, lanes.get(cells, cell, lane));
    return first == lanes.count();
}

}  // namespace

// With random blocks X and Z, the sequence is X^T B^(i + 1) Z. If f is a recurrence of it, then B takes the sum of
// B^k Z f[k] to zero.
NullSpace::NullSpace(const Lanes& lanes, const Macaulay& matrix, std::mt19937_64& random, const Means& means)
    : lanes_(lanes), vectors_(lanes.cells(matrix.size())) {
    const std::size_t w = lanes.count();
    const std::size_t terms = 2 * divide_up(matrix.size(), w) + 8;
    const RandomBlock x(lanes, matrix.size(), random);
    const RandomBlock z(lanes, matrix.size(), random);
    // The work, in products with the matrix.
    const double middle = 1.5 * static_cast<double>(terms * w * matrix.size()) / static_cast<double>(matrix.entries());
    double done = 0;
    const auto report = [&](double more) { means.report((done + more) / (1.5 * static_cast<double>(terms) + middle)); };
    Cells scratch = vectors_;
    const auto multiply = [&] {
        matrix.multiply(vectors_, scratch, means);
        std::swap(vectors_, scratch);
        multiplications_ += (matrix.entries() + matrix.size()) * w;
        done += 1;
        report(0);
    };

    Cells sequence = lanes.cells(terms * w);
    for (std::size_t lane = 0; lane < w; ++lane) lanes.set(sequence, lane, lane, 1);
    z.add_product(sequence, 0, vectors_);
    for (std::size_t i = 0; i < terms; ++i) {
        multiply();
        x.project(vectors_, sequence, i * w);
    }
    const Recurrences recurrences =
        find_recurrences(lanes, sequence, {means.team, means.stop, [&](double share) { report(share * middle); }});
    multiplications_ += recurrences.multiplications;
    done += middle;

    std::ranges::fill(vectors_, cpu::Line{});
    for (std::size_t k = recurrences.length; k-- > 0;) {
        z.add_product(recurrences.cells, k * w, vectors_);
        if (k != 0) multiply();
    }
    find_constraints(matrix, means);
}

void NullSpace::find_constraints(const Macaulay& matrix, const Means& means) {
    const std::size_t w = lanes_.count();
    Cells image = vectors_;
    matrix.multiply(vectors_, image, means);
    const auto echelon = Echelon::create(lanes_.field());
    echelon->reset(w);
    std::size_t rank = 0;
    for (std::size_t cell = 0; cell < matrix.size(); ++cell) {
        throw_if_stopped(means.stop);
        if (lanes_.first_lane(image, cell) != w) return;
        if (!add_cell(*echelon, lanes_, vectors_, cell) && echelon->insert()) ++rank;
    }
    // Random vectors of a larger kernel would hardly have had this low a rank.
    is_whole_ = static_cast<double>(w - rank) * std::log2(static_cast<double>(lanes_.field().order())) >= 20;

    echelon->reset(w);
    matrix.multiply_all(vectors_, [&](const Cells& sums, std::size_t count) {
        throw_if_stopped(means.stop);
        for (std::size_t cell = 0; cell < count; ++cell) {
            if (add_cell(*echelon, lanes_, sums, cell) || !echelon->insert()) continue;
            std::vector<Element>& constraint = constraints_.emplace_back(w);
            for (std::size_t lane = 0; lane < w; ++lane) constraint[lane] = lanes_.get(sums, cell, lane);
        }
    });
}

// Each monomial's cell has a column of its own beside it, which records its part in a sum.
std::optional<Polynomial> NullSpace::relation(std::span<const Monomial> monomials) const {
    const std::size_t w = lanes_.count();
    const std::size_t last = w + monomials.size() - 1;
    const auto echelon = Echelon::create(lanes_.field());
    echelon->reset(last + 1);
    for (const std::vector<Element>& constraint : constraints_) {
        for (std::size_t lane = 0; lane < w; ++lane) echelon->add(lane, constraint[lane]);
        echelon->insert();
    }
    for (std::size_t i = 0; i < monomials.size(); ++i) {
        add_cell(*echelon, lanes_, vectors_, monomials[i]);
        echelon->add(last - i, 1);
        if (echelon->insert() != last - i) continue;
        Polynomial sum;
        for (std::size_t k = 0; k <= i; ++k) sum.push_back(echelon->entry(last - i, last - k));
        return sum;
    }
    return std::nullopt;
}

}  // namespace quadlab::solve
