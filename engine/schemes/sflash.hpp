// SFLASH, as in Berbain, Billet and Gilbert's section 3.2. A vector is an element of GF(2^7)[y] modulo
// y^37 + y^12 + y^10 + y^2 + 1.
#pragma once

#include "engine/schemes/trapdoor.hpp"

namespace quadlab::schemes {

class Sflash final : public Trapdoor {
public:
    explicit Sflash(Draw& draw, OperationCounts* counts = nullptr);

    ByteVector forward(ByteView point) const override;
    ByteVector invert(ByteView values, Draw& chance) const override;

private:
    ByteVector multiply(ByteView a, ByteView b) const;

    Invertible inner_, outer_;
    /// Raising to the power 128^11 is linear over GF(2^7).
    ByteMatrix frobenius_;
    /// The binary digits of the exponent that undoes 128^11 + 1.
    std::string inverse_exponent_;
};

}  // namespace quadlab::schemes
