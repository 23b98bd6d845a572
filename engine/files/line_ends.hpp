// The traces that a transfer in text mode leaves in an encrypted file.
#pragma once

#include "engine/files/refusal.hpp"
#include "engine/platform/crypto.hpp"

namespace quadlab::files {

/// Whether the bytes have line feeds, and each follows a carriage return. In ciphertext, one in 256 does.
inline bool has_only_crlf(Bytes bytes) {
    const std::string_view text = text_of(bytes);
    std::size_t at = text.find('\n', 1);
    if (at == std::string_view::npos) return false;
    while (at != std::string_view::npos && text[at - 1] == '\r') at = text.find('\n', at + 1);
    return at == std::string_view::npos;
}

[[noreturn]] inline void refuse_changed_line_ends(const std::string& file) {
    throw Refusal(file, "damaged by a transfer that changed its line ends: get the file again, in binary mode");
}

}  // namespace quadlab::files
