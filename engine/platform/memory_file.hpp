// A file in memory, with a path by which this process can read or write it.
#pragma once

#include "engine/platform/descriptor.hpp"

namespace quadlab::platform {

class MemoryFile {
public:
    explicit MemoryFile(std::span<const std::uint8_t> contents = {});

    std::filesystem::path path() const { return path_; }

private:
    std::filesystem::path path_;
    Descriptor file_;
};

}  // namespace quadlab::platform
