// Linear algebra over fields of up to 256 elements, with a byte for each element and a table of products.
// This arithmetic is not constant time.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "kernels/field/field.hpp"

namespace quadlab {

using ByteVector = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

class ByteMatrix {
public:
    ByteMatrix() = default;
    ByteMatrix(std::size_t rows, std::size_t columns) : rows_(rows), columns_(columns), bytes_(rows * columns) {}
    /// Row after row.
    ByteMatrix(ByteView bytes, std::size_t columns)
        : rows_(bytes.size() / columns), columns_(columns), bytes_(bytes.begin(), bytes.end()) {}

    std::size_t rows() const { return rows_; }
    std::size_t columns() const { return columns_; }
    ByteView bytes() const { return bytes_; }
    ByteView operator[](std::size_t row) const { return bytes().subspan(row * columns_, columns_); }
    std::span<std::uint8_t> operator[](std::size_t row) { return std::span(bytes_).subspan(row * columns_, columns_); }

    ByteMatrix transposed() const;
    /// With zeros at the end of each row.
    ByteMatrix widened(std::size_t columns) const;

private:
    std::size_t rows_ = 0;
    std::size_t columns_ = 0;
    ByteVector bytes_;
};

struct OperationCounts {
    std::size_t multiplications = 0;
    std::size_t additions = 0;
    std::size_t inversions = 0;
};

/// Cheap to copy.
class ByteField {
public:
    /// GF(2), GF(2^7) or GF(2^8). With `counts`, it tallies its operations there, and is for one thread.
    explicit ByteField(Field field, OperationCounts* counts = nullptr);

    Field field() const { return field_; }
    std::size_t table_bytes() const { return field_.order() * field_.order(); }

    /// Indexed by the other factor. Look-ups in it are not counted.
    const std::uint8_t* multiples(std::uint8_t a) const { return tables_->products.data() + (a << field_.bits); }
    /// Zero for zero.
    ByteView inverses() const { return tables_->inverses; }
    ByteView square_roots() const { return tables_->square_roots; }

    std::uint8_t multiply(std::uint8_t a, std::uint8_t b) const;
    std::uint8_t invert(std::uint8_t a) const;

    void scale(std::span<std::uint8_t> vector, std::uint8_t factor) const;
    /// Over the length of `vector`.
    void add_multiple(std::span<std::uint8_t> sum, ByteView vector, std::uint8_t factor) const;

    /// A row vector times a matrix. So row i of a linear map is the image of the i-th unit vector.
    ByteVector apply(const ByteMatrix& matrix, ByteView vector) const;
    ByteMatrix product(const ByteMatrix& a, const ByteMatrix& b) const;
    /// Row t holds the coefficient of Term t in each polynomial.
    ByteVector evaluate(const ByteMatrix& quadratics, ByteView point) const;

    /// A basis of the solutions of the homogeneous equations in the rows, by Gaussian elimination. There is one for
    /// each column without a pivot, in order: it has a 1 there, and zeros from there on.
    ByteMatrix kernel(ByteMatrix equations) const;
    /// Empty for a singular matrix.
    std::optional<ByteMatrix> inverse(const ByteMatrix& matrix) const;

private:
    struct Tables {
        explicit Tables(Field field);

        ByteVector products, inverses, square_roots;
    };

    void count(std::size_t multiplications, std::size_t additions) const;
    std::uint8_t dot(ByteView a, ByteView b) const;
    /// Returns the column of each row's leading 1.
    std::vector<std::size_t> make_echelon(ByteMatrix& matrix) const;

    Field field_;
    const Tables* tables_;
    OperationCounts* counts_;
};

}  // namespace quadlab
