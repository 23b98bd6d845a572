// The CPU counterpart of Tanaka, Yasuda and Sakurai's QUAD pipeline. Every product is taken by a multiplication method.
#pragma once

#include "kernels/api/method.hpp"

namespace quadlab::cpu {

/// `words` is a method that loads an ElementMultiplier. `sliced` is null, or loads a GroupMultiplier in the same basis,
/// and `words` then only lists the monomials.
std::unique_ptr<Evaluator> load_pipeline(const Method& words, const Method* sliced, const Target& device,
                                         const System& system);

template <const Method& Words, const Method* Sliced = nullptr>
std::unique_ptr<Evaluator> pipeline(const Target& device, const System& system) {
    return load_pipeline(Words, Sliced, device, system);
}

}  // namespace quadlab::cpu
