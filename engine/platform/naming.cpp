#include "engine/platform/naming.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "engine/platform/crypto.hpp"
#include "engine/platform/descriptor.hpp"

namespace quadlab::platform {

namespace fs = std::filesystem;

fs::path hidden_name_beside(const fs::path& path) {
    return path.parent_path() / fmt::format(".quadlab-{:08x}.part", crypto::random_below(~0U));
}

// Each of the three ways is missing from some file system. Only the last can be raced.
int rename_without_replacing(const fs::path& from, const fs::path& to) {
    if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return 0;
    if (errno != EINVAL && errno != ENOSYS) return -1;
    if (link(from.c_str(), to.c_str()) == 0) {
        unlink(from.c_str());
        return 0;
    }
    if (errno == EEXIST || access(to.c_str(), F_OK) == 0) {
        errno = EEXIST;
        return -1;
    }
    return rename(from.c_str(), to.c_str());
}

void flush_folder(const fs::path& folder) {
    const Descriptor handle(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), {});
    if (handle.is_open()) fsync(handle.number());
}

}  // namespace quadlab::platform
