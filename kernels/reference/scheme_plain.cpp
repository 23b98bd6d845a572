#include "kernels/reference/scheme_plain.hpp"

namespace quadlab {

ByteMatrix by_terms(const System& system) {
    ByteMatrix matrix(system.shape.terms(), system.shape.polynomials);
    for (std::size_t row = 0; row < matrix.columns(); ++row) {
        for (std::size_t term = 0; term < matrix.rows(); ++term)
            matrix[term][row] = static_cast<std::uint8_t>(system.coefficient(row, term));
    }
    return matrix;
}

ByteVector pack_vector(Field field, ByteView elements) {
    if (field != gf2) return {elements.begin(), elements.end()};
    ByteVector bytes(vector_bytes(field, elements.size()));
    for (std::size_t i = 0; i < elements.size(); ++i) bytes[i / 8] |= static_cast<std::uint8_t>(elements[i] << (i % 8));
    return bytes;
}

ByteVector unpack_vector(Field field, ByteView bytes, std::size_t elements) {
    ByteVector vector(elements);
    for (std::size_t i = 0; i < elements; ++i)
        vector[i] = static_cast<std::uint8_t>((field == gf2 ? bytes[i / 8] >> (i % 8) : bytes[i]) & field.ones());
    return vector;
}

ByteMatrix abc_product(const ByteField& field, std::size_t size, ByteView entries) {
    const std::size_t n = size * size;
    return field.product({entries.first(n), size}, {entries.subspan(n, 2 * n), 2 * size});
}

std::uint8_t abc_scale(const ByteField& field, const ByteMatrix& own, const ByteMatrix& wanted) {
    ByteVector scaled(own.bytes().begin(), own.bytes().end());
    const auto first = std::ranges::find_if(scaled, [](std::uint8_t element) { return element != 0; });
    if (first == scaled.end()) return 0;
    const std::uint8_t square = field.multiply(wanted.bytes()[first - scaled.begin()], field.invert(*first));
    field.scale(scaled, square);
    return std::ranges::equal(scaled, wanted.bytes()) ? field.square_roots()[square] : 0;
}

AbcDecryption AbcSolver::decrypt(const ByteField& field, ByteView ciphertext) const {
    const std::size_t s = trapdoor_.size;
    const std::size_t n = trapdoor_.variables();
    AbcDecryption work{.product = {field.apply(trapdoor_.unmix, ciphertext), 2 * s}};
    work.kernel = field.kernel(work.product);
    if (work.kernel.rows() != s) return work;

    work.equations = {n, n};
    for (std::size_t row = 0; row < n; ++row) {
        for (std::size_t k = 0; k < 2 * s; ++k)
            field.add_multiple(work.equations[row], forms_[n + row % s * 2 * s + k], work.kernel[row / s][k]);
    }
    work.solutions = field.kernel(work.equations);
    work.plaintext = search(field, work);
    return work;
}

// There is one line of solutions, or once in about 65,000 times a plane of 257 lines. More comes once in about 2^48.
ByteVector AbcSolver::search(const ByteField& field, const AbcDecryption& work) const {
    const std::size_t dimension = work.solutions.rows();
    if (dimension == 0 || dimension > 2) return {};
    std::vector<ByteVector> lines{{1}};
    for (unsigned slope = 0; dimension == 2 && slope < 256; ++slope)
        lines.push_back({static_cast<std::uint8_t>(slope), 1});

    ByteVector found;
    for (const ByteVector& line : lines) {
        ByteVector point = field.apply(work.solutions, line);
        const ByteMatrix own = abc_product(field, trapdoor_.size, field.apply(trapdoor_.entries, point));
        const std::uint8_t factor = abc_scale(field, own, work.product);
        if (factor == 0) continue;
        if (!found.empty()) return {};
        field.scale(point, factor);
        found = std::move(point);
    }
    return found;
}

void AbcSolver::decrypt(const std::uint8_t* ciphertext, std::uint8_t* plaintext) const {
    ByteVector found = decrypt(ByteField(gf2_8), {ciphertext, 2 * trapdoor_.variables()}).plaintext;
    found.resize(trapdoor_.variables());
    std::ranges::copy(found, plaintext);
}

namespace {

class PlainMapper final : public Mapper {
public:
    explicit PlainMapper(const System& system) : shape_(system.shape), key_(by_terms(system)) {}

    std::string_view implementation() const override { return "portable"; }
    std::size_t table_bytes() const override { return key_.bytes().size() + field_.table_bytes(); }

    KernelSeconds map(std::size_t count, const std::uint8_t* inputs, std::uint8_t* outputs) const override {
        const std::size_t bytes = vector_bytes(shape_.field, shape_.variables);
        for (std::size_t i = 0; i < count; ++i) {
            const ByteVector point = unpack_vector(shape_.field, {inputs + i * bytes, bytes}, shape_.variables);
            outputs = std::ranges::copy(pack_vector(shape_.field, field_.evaluate(key_, point)), outputs).out;
        }
        return 0;
    }

private:
    Shape shape_;
    ByteField field_{shape_.field};
    ByteMatrix key_;
};

class PlainAbcDecrypter final : public Mapper {
public:
    explicit PlainAbcDecrypter(const AbcTrapdoor& trapdoor) : solver_(trapdoor) {}

    std::string_view implementation() const override { return "portable"; }
    std::size_t table_bytes() const override { return solver_.bytes() + ByteField(gf2_8).table_bytes(); }

    KernelSeconds map(std::size_t count, const std::uint8_t* inputs, std::uint8_t* outputs) const override {
        const std::size_t n = solver_.trapdoor().variables();
        for (std::size_t i = 0; i < count; ++i) solver_.decrypt(inputs + 2 * n * i, outputs + n * i);
        return 0;
    }

private:
    AbcSolver solver_;
};

}  // namespace

extern constexpr Method scheme_plain{
    .id = "scheme-plain",
    .title = "Plain",
    .summary =
        "Computes the monomials once, and multiplies those that are not zero by their coefficients, with one look-up "
        "in a table of all products each. It is the baseline, and the other methods are checked against it.",
    .formula = "y = Σ aᵢⱼ·xᵢ·xⱼ + Σ bᵢ·xᵢ + c",
    .cost = "m(n+1)(n+2)/2 look-ups, in 64 KiB over GF(2⁸)",
    .source = "After Akleylek, Koyutürk and Kutucu, 2021",
    .fields = scheme_fields,
    .factory = [](const Target&, const System& system) -> std::unique_ptr<Mapper> {
        return std::make_unique<PlainMapper>(system);
    },
};

extern constexpr Method abc_decrypt_plain{
    .id = "abc-decrypt-plain",
    .title = "Plain decryption",
    .summary =
        "Undoes the mixing, which gives E = A·[B|C]. E's kernel gives linear equations in the plaintext, which "
        "ordinary Gaussian elimination solves with a table of all products. It is the baseline.",
    .formula = "E·u = 0 ⇒ [B(x)|C(x)]·u = 0",
    .cost = "About n³/3 look-ups for the elimination, and as many for the rest",
    .source = scheme_plain.source,
    .fields = only_gf2_8,
    .factory = [](const Target&, const AbcTrapdoor& trapdoor) -> std::unique_ptr<Mapper> {
        return std::make_unique<PlainAbcDecrypter>(trapdoor);
    },
};

}  // namespace quadlab
