// The random choices of a key, expanded from its seed. docs/schemes.md fixes their order.
#pragma once

#include <string>

#include "engine/platform/crypto.hpp"
#include "kernels/field/byte_algebra.hpp"

namespace quadlab::schemes {

struct Invertible {
    ByteMatrix forward, backward;
};

class Draw {
public:
    /// From the operating system.
    Draw();
    Draw(Bytes seed, std::string_view purpose);

    ByteVector vector(Field field, std::size_t size);
    ByteMatrix matrix(Field field, std::size_t rows, std::size_t columns);
    /// The first matrix that has an inverse.
    Invertible invertible(const ByteField& field, std::size_t size);

private:
    SecretBytes seed_;
    std::string purpose_;
    std::size_t blocks_ = 0;
    SecretBytes block_;
    std::size_t used_ = 0;
};

}  // namespace quadlab::schemes
