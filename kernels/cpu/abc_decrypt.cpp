// AbcSolver's steps, with rows of 64 elements in vector registers.
#include <bit>
#include <cstring>

#include "kernels/cpu/simd.hpp"
#include "kernels/field/bitslice.hpp"
#include "kernels/reference/scheme_plain.hpp"

namespace quadlab {
namespace {

using cpu::Plane;

struct alignas(64) ByteRow {
    static constexpr std::size_t size = max_abc_size * max_abc_size;

    Plane low, high;

    ByteView bytes() const { return {reinterpret_cast<const std::uint8_t*>(this), size}; }
    friend ByteRow operator^(const ByteRow& a, const ByteRow& b) { return {a.low ^ b.low, a.high ^ b.high}; }
    ByteRow times_x() const { return {bytes_times_x(low), bytes_times_x(high)}; }
};

/// Every multiple of a row, as the sum of one for each half of the factor.
class RowMultiples {
public:
    void assign(ByteRow row) {
        for (std::array<ByteRow, 16>& table : tables_) {
            table[0] = ByteRow{};
            QUADLAB_UNROLL
            for (std::size_t factor = 1; factor < table.size(); ++factor) {
                table[factor] = table[factor - std::bit_floor(factor)] ^ row;
                if (std::has_single_bit(factor + 1)) row = row.times_x();
            }
        }
    }

    ByteRow times(std::size_t factor) const { return tables_[0][factor % 16] ^ tables_[1][factor / 16]; }

private:
    std::array<std::array<ByteRow, 16>, 2> tables_;
};

/// A matrix of the key, cut into strips of 64 columns.
class MultipliedMatrix {
public:
    explicit MultipliedMatrix(const ByteMatrix& matrix)
        : rows_(matrix.rows()), strips_(divide_up(matrix.columns(), ByteRow::size)), multiples_(rows_ * strips_) {
        const ByteMatrix wide = matrix.widened(strips_ * ByteRow::size);
        for (std::size_t i = 0; i < multiples_.size(); ++i) {
            ByteRow row;
            std::memcpy(&row, &wide[i % rows_][i / rows_ * ByteRow::size], sizeof row);
            multiples_[i].assign(row);
        }
    }

    std::size_t bytes() const { return std::span(multiples_).size_bytes(); }

    /// A linear combination of the rows from `first` on, in the first strip.
    ByteRow combine(std::size_t first, ByteView factors) const {
        ByteRow sum{};
        for (std::size_t i = 0; i < factors.size(); ++i) sum = sum ^ multiples_[first + i].times(factors[i]);
        return sum;
    }

    ByteVector apply(ByteView vector) const {
        ByteVector image(strips_ * ByteRow::size);
        for (std::size_t strip = 0; strip < strips_; ++strip) {
            const ByteRow sum = combine(strip * rows_, vector);
            std::memcpy(&image[strip * ByteRow::size], &sum, sizeof sum);
        }
        return image;
    }

private:
    std::size_t rows_, strips_;
    std::vector<RowMultiples> multiples_;
};

class TunedAbcDecrypter final : public Mapper {
public:
    TunedAbcDecrypter(const Device& device, const AbcTrapdoor& trapdoor)
        : simd_(device),
          s_(trapdoor.size),
          n_(trapdoor.variables()),
          solver_(trapdoor),
          unmix_(trapdoor.unmix),
          entries_(trapdoor.entries),
          forms_({solver_.forms().bytes().subspan(n_ * n_), n_}) {}

    std::string_view implementation() const override { return simd_.name(); }
    std::size_t table_bytes() const override { return unmix_.bytes() + entries_.bytes() + forms_.bytes(); }

    KernelSeconds map(std::size_t count, const std::uint8_t* inputs, std::uint8_t* outputs) const override {
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint8_t* const ciphertext = inputs + 2 * n_ * i;
            if (!decrypt({ciphertext, 2 * n_}, {outputs + n_ * i, n_})) solver_.decrypt(ciphertext, outputs + n_ * i);
        }
        return 0;
    }

private:
    using Equations = std::array<ByteRow, ByteRow::size>;

    /// False if the solutions are not one line, which is left to the solver.
    bool decrypt(ByteView ciphertext, std::span<std::uint8_t> plaintext) const {
        std::ranges::fill(plaintext, 0);
        ByteVector image;
        simd_.run([&] { image = unmix_.apply(ciphertext); });
        const ByteMatrix product(ByteView(image).first(2 * n_), 2 * s_);
        const ByteMatrix kernel = field_.kernel(product);
        if (kernel.rows() != s_) return true;

        bool is_line = false;
        simd_.run([&] {
            Equations equations;
            for (std::size_t u = 0; u < s_; ++u) {
                for (std::size_t i = 0; i < s_; ++i) equations[u * s_ + i] = forms_.combine(i * 2 * s_, kernel[u]);
            }
            is_line = solve(equations, plaintext);
            image = entries_.apply(plaintext);
        });
        field_.scale(plaintext, abc_scale(field_, abc_product(field_, s_, image), product));
        return is_line;
    }

    /// Gauss-Jordan elimination. The pivots are divided out at the end.
    bool solve(Equations& rows, std::span<std::uint8_t> point) const {
        const std::size_t n = n_;
        std::size_t rank = 0;
        std::size_t free_column = 0;
        RowMultiples multiples;
        for (std::size_t column = 0; column < n; ++column) {
            std::size_t found = rank;
            while (found < n && rows[found].bytes()[column] == 0) ++found;
            if (found == n) {
                free_column = column;
                continue;
            }
            const ByteRow pivot = rows[found];
            rows[found] = rows[rank];
            multiples.assign(pivot);
            const std::uint8_t* const quotients = field_.multiples(field_.inverses()[pivot.bytes()[column]]);
            for (std::size_t i = 0; i < n; ++i) rows[i] = rows[i] ^ multiples.times(quotients[rows[i].bytes()[column]]);
            rows[rank++] = pivot;
        }
        if (rank + 1 != n) return false;
        point[free_column] = 1;
        for (std::size_t i = 0; i < free_column; ++i)
            point[i] = field_.multiples(field_.inverses()[rows[i].bytes()[i]])[rows[i].bytes()[free_column]];
        return true;
    }

    cpu::Simd simd_;
    ByteField field_{gf2_8};
    std::size_t s_, n_;
    AbcSolver solver_;
    MultipliedMatrix unmix_, entries_, forms_;
};

}  // namespace

extern constexpr Method abc_decrypt_tuned{
    .id = "abc-decrypt-tuned",
    .title = "Decryption by rows",
    .summary =
        "The plain decryption, with a row of 64 elements in vector registers. Any multiple of a row is the sum of two "
        "stored ones. They are stored once for the key's rows, and anew for each pivot.",
    .formula = "f·row = low[f mod 16] + high[f div 16]",
    .cost = "About 5,500 additions of a multiple of a row, for s = 8",
    .source = "QUAD Lab",
    .fields = only_gf2_8,
    .relative_speed = 10,
    .factory = [](const Target& device, const AbcTrapdoor& trapdoor) -> std::unique_ptr<Mapper> {
        return std::make_unique<TunedAbcDecrypter>(device, trapdoor);
    },
};

}  // namespace quadlab
