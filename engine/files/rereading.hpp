// The fingerprint of a regular file that is read a second time, on several threads.
#pragma once

#include <functional>

#include "engine/platform/fingerprint.hpp"

namespace quadlab::files {

/// Fills the buffer from that position, unless the file ends first. Several threads may call it at once.
using ReadAt = std::function<std::size_t(std::uint64_t position, std::span<std::uint8_t> buffer)>;

struct Reread {
    std::uint64_t fingerprint = 0;
    std::uint64_t bytes = 0;
};

/// Reads the first `most` bytes, or all that there are. `count` is told of each piece, on the caller's thread. With no
/// helpers, the caller's thread reads.
Reread reread(const ReadAt& read, std::uint64_t most, std::size_t helpers,
              const std::function<void(std::size_t)>& count);

}  // namespace quadlab::files
