// The schemes' operations as one would write them first: the baselines, and what the tuned methods are checked against.
#pragma once

#include "kernels/api/method.hpp"
#include "kernels/field/byte_algebra.hpp"

namespace quadlab {

extern const Method scheme_plain, abc_decrypt_plain;

/// The system's coefficients, laid out for ByteField::evaluate().
ByteMatrix by_terms(const System& system);

/// Between a byte for each element, and a vector as a Mapper has it.
ByteVector pack_vector(Field field, ByteView elements);
ByteVector unpack_vector(Field field, ByteView bytes, std::size_t elements);

inline constexpr std::size_t max_abc_size = 8;

/// ABC's secret, over GF(2^8). A, B and C are s x s matrices of linear forms in the n = s^2 elements of the plaintext,
/// and the ciphertext is a linear mix of the entries of E = A [B | C]. Matrices are listed row after row.
struct AbcTrapdoor {
    std::size_t size = 0;
    /// From the plaintext to A, followed by [B | C].
    ByteMatrix entries;
    /// From the ciphertext to E.
    ByteMatrix unmix;

    std::size_t variables() const { return size * size; }
};

/// E, from what AbcTrapdoor::entries gives.
ByteMatrix abc_product(const ByteField& field, std::size_t size, ByteView entries);

/// E is quadratic, so along a line it grows with the square. Returns the multiple of a point that gives `wanted`, from
/// the point's own E; zero if there is none.
std::uint8_t abc_scale(const ByteField& field, const ByteMatrix& own, const ByteMatrix& wanted);

/// What a decryption went through. It stops early if it fails.
struct AbcDecryption {
    ByteMatrix product;
    /// The vectors u with E u = 0. If there are s of them, A is invertible, and so [B | C] u = 0.
    ByteMatrix kernel;
    /// Those s^2 linear equations in the plaintext, and a basis of their solutions.
    ByteMatrix equations, solutions;
    /// Empty unless exactly one plaintext gives the ciphertext.
    ByteVector plaintext;
};

class AbcSolver {
public:
    explicit AbcSolver(AbcTrapdoor trapdoor) : trapdoor_(std::move(trapdoor)), forms_(trapdoor_.entries.transposed()) {}

    const AbcTrapdoor& trapdoor() const { return trapdoor_; }
    /// A row for each entry of A and of [B | C].
    const ByteMatrix& forms() const { return forms_; }
    std::size_t bytes() const { return 2 * forms_.bytes().size() + trapdoor_.unmix.bytes().size(); }

    AbcDecryption decrypt(const ByteField& field, ByteView ciphertext) const;
    /// As a Mapper does it.
    void decrypt(const std::uint8_t* ciphertext, std::uint8_t* plaintext) const;

private:
    ByteVector search(const ByteField& field, const AbcDecryption& work) const;

    AbcTrapdoor trapdoor_;
    ByteMatrix forms_;
};

}  // namespace quadlab
