#include "engine/platform/memory_file.hpp"

#include <sys/mman.h>

namespace quadlab::platform {

MemoryFile::MemoryFile(std::span<const std::uint8_t> contents)
    : file_(memfd_create("quadlab", MFD_CLOEXEC), "a file in memory") {
    if (!file_.is_open()) throw_system_error("create", file_.name());
    file_.write_all(contents, {});
    path_ = "/proc/self/fd/" + std::to_string(file_.number());
}

}  // namespace quadlab::platform
