// PMI+, as in Berbain, Billet and Gilbert's section 3.4, over GF(2)[x] modulo x^84 + x^5 + 1.
#pragma once

#include "engine/schemes/trapdoor.hpp"

namespace quadlab::schemes {

class Pmi final : public Trapdoor {
public:
    explicit Pmi(Draw& draw, OperationCounts* counts = nullptr);

    ByteVector forward(ByteView point) const override;
    ByteVector invert(ByteView values, Draw& chance) const override;

private:
    ByteVector central_map(ByteView point) const;

    Invertible inner_, outer_;
    /// The 14 added polynomials, the map Z to six bits, and the 98 polynomials in those.
    ByteMatrix added_, projection_, noise_;
};

}  // namespace quadlab::schemes
