// A file in memory, with a path that the readers can open.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <vector>

#include "engine/platform/crypto.hpp"
#include "engine/platform/descriptor.hpp"

namespace quadlab::fuzz {

/// A broken promise is a crash, which is what the fuzzer looks for.
inline void require(bool holds) {
    if (!holds) std::abort();
}

class MemoryFile {
public:
    explicit MemoryFile(Bytes contents = {}) { file_.write_all(contents, {}); }

    std::filesystem::path path() const { return "/proc/self/fd/" + std::to_string(file_.number()); }

    std::vector<std::uint8_t> contents() const {
        std::vector<std::uint8_t> bytes(lseek(file_.number(), 0, SEEK_END));
        require(pread(file_.number(), bytes.data(), bytes.size(), 0) == std::ssize(bytes));
        return bytes;
    }

private:
    platform::Descriptor file_{memfd_create("fuzz", 0), "a file in memory"};
};

}  // namespace quadlab::fuzz
