// Text as bytes, and back.
#pragma once

#include <span>
#include <string_view>

#include "kernels/api/secret.hpp"

namespace quadlab {

using Bytes = std::span<const std::uint8_t>;

inline Bytes bytes_of(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}
inline std::string_view text_of(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

}  // namespace quadlab
