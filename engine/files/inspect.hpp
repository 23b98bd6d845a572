// What an encrypted file says about itself. Without the secret, none of it is authenticated.
#pragma once

#include "engine/files/header.hpp"

namespace quadlab::files {

struct Inspection {
    Header header;
    bool weak = false;
    /// The security estimate of its parameters.
    double bits = 0;
    std::uint64_t file_bytes = 0;
    std::uint64_t chunks = 0;
    /// Empty if no intact file has this length.
    std::optional<std::uint64_t> plaintext_bytes;
};

/// A pipe is read to its end, to learn its length. Throws a Refusal if the header is at fault.
Inspection inspect(platform::InputFile& file);

}  // namespace quadlab::files
