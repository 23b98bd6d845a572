// A fixed linear map over GF(2), as a short list of XORs.
#pragma once

#include <vector>

#include "kernels/cpu/simd.hpp"

namespace quadlab::cpu {

/// Slots 0 to inputs - 1 are given. Slot inputs + r becomes the sum of the inputs that forms[r] selects, built from
/// earlier slots where that is shorter.
class SumProgram {
public:
    SumProgram(std::size_t inputs, std::span<const Element> forms);

    std::size_t slots() const { return inputs_ + lengths_.size(); }

    /// A slot is Width planes, which are mapped side by side.
    template <std::size_t Width>
    void apply(std::array<Plane, Width>* slots) const {
        const std::uint8_t* operand = operands_.data();
        std::array<Plane, Width>* result = slots + inputs_;
        for (const std::uint8_t length : lengths_) {
            std::array<Plane, Width> sum{};
            for (const std::uint8_t* end = operand + length; operand != end; ++operand) {
                for (std::size_t i = 0; i < Width; ++i) sum[i] ^= slots[*operand][i];
            }
            for (std::size_t i = 0; i < Width; ++i) (*result)[i] = sum[i];
            ++result;
        }
    }

private:
    std::size_t inputs_;
    std::vector<std::uint8_t> lengths_;
    std::vector<std::uint8_t> operands_;
};

}  // namespace quadlab::cpu
