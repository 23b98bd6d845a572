#include "kernels/opencl/circuit.hpp"

namespace quadlab::opencl {

// The place of its line in the body makes a name unique.
Wire::Wire(std::string& body, const std::string& value) : body_(&body), name_("w" + std::to_string(body.size())) {
    body += "uint " + name_ + " = " + value + ";\n";
}

Wire Wire::operator^(const Wire& other) const {
    if (body_ == nullptr || other.body_ == nullptr) return body_ == nullptr ? other : *this;
    return {*body_, name_ + " ^ " + other.name_};
}

Wire Wire::operator&(const Wire& other) const {
    return body_ == nullptr || other.body_ == nullptr ? Wire() : Wire(*body_, name_ + " & " + other.name_);
}

Wire Wire::apply(const char* operation, std::size_t constant) const {
    return body_ == nullptr ? Wire() : Wire(*body_, name_ + operation + std::to_string(constant) + "u");
}

}  // namespace quadlab::opencl
