// The bitsliced arithmetic of kernels/field, written out as OpenCL C.
//
// That arithmetic is generic over its planes. A Wire is a plane that prints each operation instead of doing it, so the
// kernels get the very circuits that the CPU and CUDA run, without a loop or an array index.
#pragma once

#include <array>
#include <string>

#include "kernels/field/packing.hpp"

namespace quadlab::opencl {

/// A named word in the body of a function. The default wire is zero.
class Wire {
public:
    Wire() = default;
    Wire(std::string& body, const std::string& value);

    const std::string& name() const { return name_; }

    Wire operator^(const Wire& other) const;
    Wire operator&(const Wire& other) const;
    Wire operator&(Word mask) const { return apply(" & ", mask); }
    Wire operator<<(std::size_t bits) const { return apply(" << ", bits); }
    Wire operator>>(std::size_t bits) const { return apply(" >> ", bits); }
    Wire& operator^=(const Wire& other) { return *this = *this ^ other; }

private:
    Wire apply(const char* operation, std::size_t constant) const;

    std::string* body_ = nullptr;
    std::string name_ = "0u";
};

template <std::size_t N>
using Wires = std::array<Wire, N>;

/// The wires `first` to `first + N - 1`.
template <std::size_t N, class Planes>
auto part(const Planes& planes, std::size_t first) {
    std::array<typename Planes::value_type, N> result;
    for (std::size_t i = 0; i < N; ++i) result[i] = planes[first + i];
    return result;
}

/// The function `void name(const uint* in, uint* out)` that does what `compute` does. `in` and `out` may be one array.
template <std::size_t Inputs, class Compute>
std::string circuit(std::string_view name, const Compute& compute) {
    std::string body;
    Wires<Inputs> inputs;
    for (std::size_t i = 0; i < Inputs; ++i) inputs[i] = {body, "in[" + std::to_string(i) + "]"};
    const auto outputs = compute(inputs);
    for (std::size_t i = 0; i < outputs.size(); ++i)
        body += "out[" + std::to_string(i) + "] = " + outputs[i].name() + ";\n";
    return "static inline void " + std::string(name) + "(const uint* in, uint* out) {\n" + body + "}\n";
}

}  // namespace quadlab::opencl
