#include "engine/platform/input_folder.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <climits>

#include "kernels/api/error.hpp"

namespace quadlab::platform {

InputFolder::InputFolder(const std::filesystem::path& path, std::stop_token stop)
    : path_(path),
      root_(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), quoted(path)),
      stop_(std::move(stop)) {
    if (!root_.is_open()) throw_system_error("open", name());
}

std::string InputFolder::name_of(const std::string& path) const { return quoted(path_ / path); }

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
    std::vector<std::string> names = root_.list(path.empty() ? "." : path, name_of(path));
    std::ranges::sort(names);
    return names;
}

InputFile InputFolder::open(const std::string& path) const {
    std::string name = name_of(path);
    const int number = openat(root_.number(), path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
    if (number < 0) throw_system_error("open", name);
    return {Descriptor(number, std::move(name)), stop_};
}

FolderWalk::FolderWalk(const InputFolder& folder, std::vector<FileId> ignored)
    : folder_(folder), ignored_(std::move(ignored)), levels_{{"", folder.list("")}} {}

std::optional<Entry> FolderWalk::next() {
    while (!levels_.empty()) {
        Level& level = levels_.back();
        if (level.visited == level.names.size()) {
            levels_.pop_back();
            continue;
        }
        const std::string path = level.prefix + level.names[level.visited++];
        std::optional<Entry> entry = folder_.examine(path);
        if (!entry) throw Error(folder_.name_of(path) + " vanished while its folder was read");
        if (std::ranges::count(ignored_, entry->id) != 0) continue;
        if (entry->kind == Entry::Kind::folder) levels_.push_back({path + "/", folder_.list(path)});
        return entry;
    }
    return std::nullopt;
}

}  // namespace quadlab::platform
