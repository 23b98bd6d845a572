// What the fuzzers share.
#pragma once

#include <cstdlib>
#include <vector>

#include "engine/platform/crypto.hpp"
#include "engine/platform/input_file.hpp"
#include "engine/platform/memory_file.hpp"

namespace quadlab::fuzz {

using platform::MemoryFile;

/// A broken promise is a crash, which is what the fuzzer looks for.
inline void require(bool holds) {
    if (!holds) std::abort();
}

inline std::vector<std::uint8_t> contents_of(const MemoryFile& file) {
    platform::InputFile input(file.path());
    std::vector<std::uint8_t> bytes(input.size().value_or(0));
    require(input.read(bytes) == bytes.size());
    return bytes;
}

}  // namespace quadlab::fuzz
