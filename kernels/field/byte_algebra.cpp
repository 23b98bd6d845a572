#include "kernels/field/byte_algebra.hpp"

#include <algorithm>

#include "kernels/field/tower.hpp"

namespace quadlab {

ByteMatrix ByteMatrix::transposed() const {
    ByteMatrix result(columns_, rows_);
    for (std::size_t i = 0; i < rows_; ++i) {
        for (std::size_t j = 0; j < columns_; ++j) result[j][i] = (*this)[i][j];
    }
    return result;
}

ByteMatrix ByteMatrix::widened(std::size_t columns) const {
    ByteMatrix result(rows_, columns);
    for (std::size_t i = 0; i < rows_; ++i) std::ranges::copy((*this)[i], result[i].begin());
    return result;
}

ByteField::Tables::Tables(Field field)
    : products(product_table(field)), inverses(field.order()), square_roots(field.order()) {
    for (Element a = 1; a < field.order(); ++a) {
        inverses[a] = static_cast<std::uint8_t>(power(field, a, field.order() - 2));
        square_roots[quadlab::product(field, a, a)] = static_cast<std::uint8_t>(a);
    }
}

ByteField::ByteField(Field field, OperationCounts* counts) : field_(field), counts_(counts) {
    static const std::array tables{Tables(gf2), Tables(gf2_7), Tables(gf2_8)};
    tables_ = &tables.at(std::ranges::find(scheme_fields, field) - scheme_fields.begin());
}

void ByteField::count(std::size_t multiplications, std::size_t additions) const {
    if (counts_ == nullptr) return;
    counts_->multiplications += multiplications;
    counts_->additions += additions;
}

std::uint8_t ByteField::multiply(std::uint8_t a, std::uint8_t b) const {
    count(1, 0);
    return multiples(a)[b];
}

std::uint8_t ByteField::invert(std::uint8_t a) const {
    if (counts_ != nullptr) ++counts_->inversions;
    return inverses()[a];
}

void ByteField::scale(std::span<std::uint8_t> vector, std::uint8_t factor) const {
    count(vector.size(), 0);
    const std::uint8_t* const times = multiples(factor);
    for (std::uint8_t& element : vector) element = times[element];
}

void ByteField::add_multiple(std::span<std::uint8_t> sum, ByteView vector, std::uint8_t factor) const {
    if (factor == 0) return;
    count(vector.size(), vector.size());
    const std::uint8_t* const times = multiples(factor);
    for (std::size_t i = 0; i < vector.size(); ++i) sum[i] ^= times[vector[i]];
}

std::uint8_t ByteField::dot(ByteView a, ByteView b) const {
    count(a.size(), a.size());
    std::uint8_t sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum ^= multiples(b[i])[a[i]];
    return sum;
}

ByteVector ByteField::apply(const ByteMatrix& matrix, ByteView vector) const {
    ByteVector image(matrix.columns());
    for (std::size_t i = 0; i < vector.size(); ++i) add_multiple(image, matrix[i], vector[i]);
    return image;
}

ByteMatrix ByteField::product(const ByteMatrix& a, const ByteMatrix& b) const {
    ByteMatrix result(a.rows(), b.columns());
    for (std::size_t i = 0; i < a.rows(); ++i) {
        for (std::size_t k = 0; k < b.rows(); ++k) add_multiple(result[i], b[k], a[i][k]);
    }
    return result;
}

ByteVector ByteField::evaluate(const ByteMatrix& quadratics, ByteView point) const {
    ByteVector monomials;
    monomials.reserve(quadratics.rows());
    for (std::size_t j = 0; j < point.size(); ++j) {
        for (std::size_t i = 0; i <= j; ++i) monomials.push_back(multiply(point[j], point[i]));
    }
    monomials.insert(monomials.end(), point.begin(), point.end());
    monomials.push_back(1);
    return apply(quadratics, monomials);
}

std::vector<std::size_t> ByteField::make_echelon(ByteMatrix& matrix) const {
    std::vector<std::size_t> pivots;
    for (std::size_t column = 0; column < matrix.columns(); ++column) {
        const std::size_t top = pivots.size();
        std::size_t row = top;
        while (row < matrix.rows() && matrix[row][column] == 0) ++row;
        if (row == matrix.rows()) continue;
        if (row != top) std::ranges::swap_ranges(matrix[row], matrix[top]);
        const std::span<std::uint8_t> pivot = matrix[top].subspan(column);
        scale(pivot, invert(pivot[0]));
        for (++row; row < matrix.rows(); ++row) add_multiple(matrix[row].subspan(column), pivot, matrix[row][column]);
        pivots.push_back(column);
    }
    return pivots;
}

ByteMatrix ByteField::kernel(ByteMatrix equations) const {
    const std::vector<std::size_t> pivots = make_echelon(equations);
    ByteMatrix basis(equations.columns() - pivots.size(), equations.columns());
    for (std::size_t column = 0, passed = 0; column < equations.columns(); ++column) {
        if (passed < pivots.size() && pivots[passed] == column) {
            ++passed;
            continue;
        }
        const std::span<std::uint8_t> solution = basis[column - passed];
        solution[column] = 1;
        for (std::size_t row = passed; row-- > 0;) {
            const std::size_t next = pivots[row] + 1;
            solution[pivots[row]] = dot(equations[row].subspan(next, column + 1 - next), solution.subspan(next));
        }
    }
    return basis;
}

// The solutions of [M | I] are the columns of M's inverse, each followed by a unit vector.
std::optional<ByteMatrix> ByteField::inverse(const ByteMatrix& matrix) const {
    const std::size_t n = matrix.rows();
    ByteMatrix equations = matrix.widened(2 * n);
    for (std::size_t i = 0; i < n; ++i) equations[i][n + i] = 1;
    const ByteMatrix solutions = kernel(std::move(equations));
    if (solutions[0][n] == 0) return std::nullopt;
    return ByteMatrix(solutions.transposed().bytes().first(n * n), n);
}

}  // namespace quadlab
