#include "engine/platform/volume.hpp"

#include <fmt/format.h>

#include "engine/text/units.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::platform {

void Volume::require_room(const std::string& name, std::uint64_t bytes, std::uint64_t largest_file) const {
    const auto size = [](std::uint64_t count) { return format_size(static_cast<double>(count)); };
    if (is_fat && largest_file >= std::uint64_t{1} << 32) {
        throw Error(fmt::format("{} would have {}, but its drive is FAT32, which holds no file of 4 GiB or more", name,
                                size(largest_file)));
    }
    if (free_bytes && bytes > *free_bytes)
        throw Error(fmt::format("{} needs {}, but its drive has only {} free", name, size(bytes), size(*free_bytes)));
}

}  // namespace quadlab::platform
