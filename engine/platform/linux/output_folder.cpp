#include "engine/platform/output_folder.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "engine/platform/linux/naming.hpp"
#include "engine/platform/volume.hpp"

namespace quadlab::platform {
namespace {

constexpr int folder_flags = O_RDONLY | O_DIRECTORY | O_CLOEXEC | O_NOFOLLOW;

/// The time of access stays as it is.
std::array<timespec, 2> times_for(std::int64_t modified) { return {{{0, UTIME_OMIT}, {modified, 0}}}; }

std::vector<std::string_view> parts_of(std::string_view path) {
    std::vector<std::string_view> parts;
    for (std::size_t first = 0; first <= path.size(); first += parts.back().size() + 1)
        parts.push_back(path.substr(first, path.find('/', first) - first));
    return parts;
}

class LinuxFolder final : public OutputFolder {
public:
    LinuxFolder(const std::filesystem::path& path, std::stop_token stop);
    LinuxFolder(const LinuxFolder&) = delete;
    LinuxFolder& operator=(const LinuxFolder&) = delete;
    ~LinuxFolder() override;

    void require_room(std::uint64_t bytes) const override { volume_.require_room(name_, bytes, 0); }
    void add(const Entry& entry) override;
    void write(std::span<const std::uint8_t> bytes) override { file_.write_all(bytes, stop_); }
    std::vector<std::string> commit() override;

private:
    /// A folder on the way from the root to the current one. Adding to it changes its time, so that is set on leaving.
    struct Level {
        std::string name;
        std::int64_t modified;
    };

    void go_to(std::span<const std::string_view> folders);
    void enter(const std::string& name);
    void leave();
    void close_file();
    void remove_all();
    [[noreturn]] void fail(const std::string& path) const;

    std::filesystem::path final_path_;
    std::filesystem::path temporary_path_;
    std::string name_;
    std::stop_token stop_;
    /// One descriptor serves any depth.
    Descriptor current_;
    std::vector<Level> levels_;
    Descriptor file_;
    std::int64_t file_modified_ = 0;
    Volume volume_;
};

LinuxFolder::LinuxFolder(const std::filesystem::path& path, std::stop_token stop)
    : name_(quoted(path)), stop_(std::move(stop)) {
    if (path.empty()) throw UsageError("the output's name is empty");
    final_path_ = std::filesystem::absolute(path.has_filename() ? path : path.parent_path());
    if (struct stat status{}; lstat(final_path_.c_str(), &status) == 0) throw FolderExists(name_);
    if (errno != ENOENT) throw_system_error("create", name_);
    const std::filesystem::path temporary = hidden_name_beside(final_path_);
    if (mkdir(temporary.c_str(), 0700) != 0) throw_system_error("create", name_);
    const int number = open(temporary.c_str(), folder_flags);
    if (number < 0) {
        rmdir(temporary.c_str());
        throw_system_error("create", name_);
    }
    temporary_path_ = temporary;
    current_ = Descriptor(number, name_);
    volume_ = volume_of(current_);
}

LinuxFolder::~LinuxFolder() {
    if (temporary_path_.empty()) return;
    file_ = {};
    try {
        remove_all();
    } catch (const std::exception&) {
        return;  // The drive has failed, which the job has reported already.
    }
    rmdir(temporary_path_.c_str());
}

void LinuxFolder::fail(const std::string& path) const {
    const int code = errno;
    const std::string name = quoted(final_path_ / path);
    if (code == EEXIST) throw Error("cannot create " + name + ": this drive takes its name for that of another entry");
    errno = code;
    throw_system_error("create", name);
}

void LinuxFolder::enter(const std::string& name) {
    Descriptor inner(openat(current_.number(), name.c_str(), folder_flags), name_);
    struct stat status{};
    if (!inner.is_open() || fstat(inner.number(), &status) != 0) throw_system_error("open a folder in", name_);
    current_ = std::move(inner);
    levels_.push_back({name, status.st_mtime});
}

void LinuxFolder::leave() {
    // Some drives keep no times, which is no reason to fail.
    futimens(current_.number(), times_for(levels_.back().modified).data());
    Descriptor outer(openat(current_.number(), "..", folder_flags), name_);
    if (!outer.is_open()) throw_system_error("open a folder in", name_);
    current_ = std::move(outer);
    levels_.pop_back();
}

void LinuxFolder::go_to(std::span<const std::string_view> folders) {
    const auto shared = std::ranges::mismatch(levels_, folders, {}, &Level::name).in1 - levels_.begin();
    while (std::ssize(levels_) > shared) leave();
    for (const std::string_view part : folders.subspan(levels_.size())) {
        const std::string name(part);
        if (mkdirat(current_.number(), name.c_str(), 0700) != 0 && errno != EEXIST)
            fail({folders.front().begin(), part.end()});
        enter(name);
    }
}

void LinuxFolder::close_file() {
    if (file_.is_open()) futimens(file_.number(), times_for(file_modified_).data());
    file_.close();
}

void LinuxFolder::add(const Entry& entry) {
    throw_if_stopped(stop_);
    close_file();
    const std::vector<std::string_view> parts = parts_of(entry.path);
    if (entry.kind == Entry::Kind::folder) {
        go_to(parts);
        levels_.back().modified = entry.modified;
        return;
    }
    go_to(std::span(parts).first(parts.size() - 1));
    const std::string name(parts.back());
    if (entry.kind == Entry::Kind::link) {
        if (symlinkat(entry.target.c_str(), current_.number(), name.c_str()) != 0) fail(entry.path);
        utimensat(current_.number(), name.c_str(), times_for(entry.modified).data(), AT_SYMLINK_NOFOLLOW);
        return;
    }
    std::string file_name = quoted(final_path_ / entry.path);
    volume_.require_room(file_name, 0, entry.size);
    const int number = openat(current_.number(), name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                              entry.is_executable ? 0700 : 0600);
    if (number < 0) fail(entry.path);
    file_ = Descriptor(number, std::move(file_name));
    file_.mark_regular();
    file_modified_ = entry.modified;
}

std::vector<std::string> LinuxFolder::commit() {
    close_file();
    go_to({});
    // One call for the whole drive costs far less than one for each of many small files.
    if (syncfs(current_.number()) != 0) throw_system_error("write", name_);
    throw_if_stopped(stop_);
    if (rename_without_replacing(temporary_path_, final_path_) != 0) {
        if (errno == EEXIST) throw FolderExists(name_);
        throw_system_error("create", name_);
    }
    temporary_path_.clear();
    flush_folder(final_path_.parent_path());
    return {};
}

// std::filesystem::remove_all holds a descriptor for each level, and a tree may be deeper than that allows.
void LinuxFolder::remove_all() {
    go_to({});
    std::vector<std::vector<std::string>> left{list_folder(current_, ".", name_)};
    while (!left.back().empty() || !levels_.empty()) {
        if (left.back().empty()) {
            const std::string name = levels_.back().name;
            leave();
            left.pop_back();
            unlinkat(current_.number(), name.c_str(), AT_REMOVEDIR);
            continue;
        }
        const std::string name = std::move(left.back().back());
        left.back().pop_back();
        if (unlinkat(current_.number(), name.c_str(), 0) == 0) continue;
        enter(name);
        left.push_back(list_folder(current_, ".", name_));
    }
}

}  // namespace

std::unique_ptr<OutputFolder> create_folder(const std::filesystem::path& path, std::stop_token stop) {
    return std::make_unique<LinuxFolder>(path, std::move(stop));
}

}  // namespace quadlab::platform
