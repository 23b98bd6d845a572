// The CPU counterpart of Tanaka, Yasuda and Sakurai's QUAD pipeline. Every product is taken by a multiplication method.
#pragma once

#include "kernels/api/method.hpp"

namespace quadlab::cpu {

/// `words` is a method that loads an ElementMultiplier.
std::unique_ptr<Evaluator> load_word_pipeline(const Method& words, const Target& device, const System& system);

/// `sliced` loads a GroupMultiplier. `words` works in the same basis, and lists the monomials.
std::unique_ptr<Evaluator> load_sliced_pipeline(const Method& sliced, const Method& words, const Target& device,
                                                const System& system);

template <const Method& Words>
std::unique_ptr<Evaluator> word_pipeline(const Target& device, const System& system) {
    return load_word_pipeline(Words, device, system);
}

template <const Method& Sliced, const Method& Words>
std::unique_ptr<Evaluator> sliced_pipeline(const Target& device, const System& system) {
    return load_sliced_pipeline(Sliced, Words, device, system);
}

}  // namespace quadlab::cpu
