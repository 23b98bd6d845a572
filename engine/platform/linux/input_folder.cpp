#include "engine/platform/input_folder.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <climits>

#include "engine/platform/linux/naming.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::platform {

bool keeps_executable_bit() { return true; }

InputFolder::InputFolder(const std::filesystem::path& path, std::stop_token stop)
    : path_(path),
      root_(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), quoted(path)),
      stop_(std::move(stop)) {
    if (!root_.is_open()) throw_system_error("open", name());
}

std::optional<Entry> InputFolder::examine(const std::string& path) const {
    throw_if_stopped(stop_);
    struct stat status{};
    if (fstatat(root_.number(), path.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) {
        if (errno == ENOENT || errno == ENOTDIR) return std::nullopt;
        throw_system_error("examine", name_of(path));
    }
    Entry entry{.path = path, .modified = status.st_mtime, .id = {status.st_dev, status.st_ino}};
    if (S_ISREG(status.st_mode)) {
        entry.size = status.st_size;
        entry.is_executable = (status.st_mode & S_IXUSR) != 0;
    } else if (S_ISLNK(status.st_mode)) {
        entry.kind = Entry::Kind::link;
        std::array<char, PATH_MAX> target{};
        const ssize_t size = readlinkat(root_.number(), path.c_str(), target.data(), target.size());
        if (size < 0) throw_system_error("read the link", name_of(path));
        entry.target.assign(target.data(), size);
    } else {
        entry.kind = S_ISDIR(status.st_mode) ? Entry::Kind::folder : Entry::Kind::special;
    }
    return entry;
}

std::vector<std::string> InputFolder::list(const std::string& path) const {
    std::vector<std::string> names = list_folder(root_, path.empty() ? "." : path, name_of(path));
    std::ranges::sort(names);
    return names;
}

InputFile InputFolder::open(const std::string& path) const {
    std::string name = name_of(path);
    const int number = openat(root_.number(), path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
    if (number < 0) throw_system_error("open", name);
    return {Descriptor(number, std::move(name)), stop_};
}

}  // namespace quadlab::platform
