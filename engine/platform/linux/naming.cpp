#include "engine/platform/linux/naming.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

namespace quadlab::platform {

namespace fs = std::filesystem;

std::vector<std::string> list_folder(const Descriptor& root, const std::string& relative, const std::string& name) {
    const int number = openat(root.number(), relative.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC | O_NOFOLLOW);
    if (number < 0) throw_system_error("open", name);
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(fdopendir(number), closedir);
    if (!stream) {
        const Descriptor closer(number, name);
        throw_system_error("open", name);
    }
    for (std::vector<std::string> names;;) {
        errno = 0;
        const dirent* const entry = readdir(stream.get());
        if (entry == nullptr && errno != 0) throw_system_error("read", name);
        if (entry == nullptr) return names;
        if (const std::string_view own = entry->d_name; own != "." && own != "..") names.emplace_back(own);
    }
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
