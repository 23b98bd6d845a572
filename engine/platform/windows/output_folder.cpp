#include "engine/platform/output_folder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "engine/platform/volume.hpp"
#include "engine/platform/windows/win32.hpp"
#include "engine/platform/windows_names.hpp"
#include "engine/platform/work.hpp"
#include "engine/text/units.hpp"

namespace quadlab::platform {
namespace {

constexpr std::string_view list_name = "Changed by QUAD Lab.txt";

/// Some drives keep no times, which is no reason to fail.
void set_time(const Descriptor& file, std::int64_t modified) {
    constexpr std::int64_t year_9999 = 253'370'764'800;
    FILE_BASIC_INFO info{};
    info.LastWriteTime.QuadPart =
        (std::clamp(modified, 1 - seconds_before_1970, year_9999) + seconds_before_1970) * ticks_per_second;
    SetFileInformationByHandle(handle_of(file), FileBasicInfo, &info, sizeof info);
}

/// Every entry is created anew, under a name that Windows allows and that nothing has yet. So no entry can stand for
/// another, for a device, or for a place outside. A link becomes a text file, since only administrators may make links.
class WindowsFolder final : public OutputFolder {
public:
    WindowsFolder(const std::filesystem::path& path, std::stop_token stop);
    WindowsFolder(const WindowsFolder&) = delete;
    WindowsFolder& operator=(const WindowsFolder&) = delete;
    ~WindowsFolder() override;

    void require_room(std::uint64_t bytes) const override { volume_.require_room(quoted(path_), bytes, 0); }
    void add(const Entry& entry) override;
    void write(std::span<const std::uint8_t> bytes) override { file_.write_all(bytes, stop_); }
    std::vector<std::string> commit() override;

private:
    struct Folder {
        std::size_t parent = 0;
        /// The name that it got.
        std::string name;
        std::optional<std::int64_t> modified;
    };

    /// Empty for the root, and otherwise with a backslash at its end.
    std::string path_of(std::size_t folder) const;
    std::wstring native(const std::string& inner_path) const;
    /// Both return the name that the new entry got. A new file stays open.
    std::string create(std::size_t parent, std::string_view name, bool is_folder);
    std::string create_file(std::size_t parent, std::string_view name, std::string_view text);
    std::size_t enter(std::size_t parent, std::string_view path);
    void note_name(std::string_view path, std::size_t parent, const std::string& given);
    void close_file();

    std::filesystem::path path_;
    std::wstring final_path_;
    std::wstring temporary_path_;
    std::stop_token stop_;
    Volume volume_;
    /// The root comes first, and each folder before those in it.
    std::vector<Folder> folders_{1};
    /// A folder's number, by its parent's and by its name in the archive.
    std::map<std::pair<std::size_t, std::string>, std::size_t> numbers_;
    Descriptor file_;
    std::optional<std::int64_t> file_modified_;
    std::vector<std::string> changes_;
};

WindowsFolder::WindowsFolder(const std::filesystem::path& path, std::stop_token stop)
    : path_(path.has_filename() ? path : path.parent_path()),
      final_path_(extended_path(path_)),
      stop_(std::move(stop)) {
    if (path.empty()) throw UsageError("the output's name is empty");
    if (!is_device(path_) && GetFileAttributesW(final_path_.c_str()) != INVALID_FILE_ATTRIBUTES)
        throw FolderExists(quoted(path));
    require_allowed_name(path_);
    temporary_path_ = hidden_name_beside(final_path_);
    if (CreateDirectoryW(temporary_path_.c_str(), for_user_alone()) == 0) throw_last_error("create", quoted(path));
    SetFileAttributesW(temporary_path_.c_str(), FILE_ATTRIBUTE_HIDDEN);
    volume_ = volume_of(open_existing(temporary_path_, FILE_READ_ATTRIBUTES));
}

WindowsFolder::~WindowsFolder() {
    if (temporary_path_.empty()) return;
    file_ = {};
    try {
        for (std::size_t folder = folders_.size(); folder-- > 0;) {
            const std::wstring inside = native(path_of(folder));
            const std::wstring place = inside.substr(0, inside.size() - 1);
            for (const std::wstring& name : names_in(place, {})) DeleteFileW((inside + name).c_str());
            RemoveDirectoryW(place.c_str());
        }
    } catch (const std::exception&) {
        return;  // The drive has failed, which the job has reported already.
    }
}

std::string WindowsFolder::path_of(std::size_t folder) const {
    std::string path;
    for (; folder != 0; folder = folders_[folder].parent) path.insert(0, folders_[folder].name + '\\');
    return path;
}

std::wstring WindowsFolder::native(const std::string& inner_path) const {
    return temporary_path_ + L'\\' + std::filesystem::path(inner_path).native();
}

std::string WindowsFolder::create(std::size_t parent, std::string_view name, bool is_folder) {
    const std::string folder = path_of(parent);
    for (std::size_t number = 1;; ++number) {
        throw_if_stopped(stop_);
        std::string given = windows_name(name, number);
        const std::wstring place = native(folder + given);
        const std::string shown = quoted(path_ / (folder + given));
        if (GetFileAttributesW(place.c_str()) != INVALID_FILE_ATTRIBUTES) continue;
        if (is_folder) {
            if (CreateDirectoryW(place.c_str(), nullptr) == 0) throw_last_error("create", shown);
        } else {
            file_ = adopt(CreateFileW(place.c_str(), GENERIC_WRITE, share_all, nullptr, CREATE_NEW, 0, nullptr), shown);
            if (!file_.is_open()) throw_last_error("create", shown);
        }
        return given;
    }
}

std::string WindowsFolder::create_file(std::size_t parent, std::string_view name, std::string_view text) {
    std::string given = create(parent, name, false);
    write(bytes_of(text));
    return given;
}

void WindowsFolder::note_name(std::string_view path, std::size_t parent, const std::string& given) {
    const std::string_view name = path.substr(path.rfind('/') + 1);
    if (given == name) return;
    changes_.push_back(fmt::format(
        "{} was saved as {}, because Windows {}", quoted_name(path), quoted_name(path_of(parent) + given),
        windows_name(name) == name ? "takes its name for that of another entry" : "does not allow its name"));
}

/// The number of the folder in `parent` that `path` ends with. It is created on the first visit.
std::size_t WindowsFolder::enter(std::size_t parent, std::string_view path) {
    const std::string name(path.substr(path.rfind('/') + 1));
    const auto [place, is_new] = numbers_.try_emplace({parent, name}, folders_.size());
    if (is_new) {
        folders_.push_back({parent, create(parent, name, true)});
        note_name(path, parent, folders_.back().name);
    }
    return place->second;
}

// Windows lets only administrators flush a whole drive.
void WindowsFolder::close_file() {
    if (!file_.is_open()) return;
    if (const auto modified = std::exchange(file_modified_, std::nullopt)) set_time(file_, *modified);
    if (FlushFileBuffers(handle_of(file_)) == 0) throw_last_error("write", file_.name());
    file_.close();
}

void WindowsFolder::add(const Entry& entry) {
    close_file();
    const std::string_view path = entry.path;
    std::size_t parent = 0;
    for (std::size_t end = path.find('/'); end != std::string_view::npos; end = path.find('/', end + 1))
        parent = enter(parent, path.substr(0, end));
    if (entry.kind == Entry::Kind::folder) {
        const std::size_t folder = enter(parent, path);
        folders_[folder].modified = entry.modified;
        return;
    }
    const std::string name(path.substr(path.rfind('/') + 1));
    if (entry.kind == Entry::Kind::link) {
        const std::string given = create_file(parent, name + ".link.txt", entry.target);
        changes_.push_back(fmt::format("the link {} was saved as the text file {}, which holds its target",
                                       quoted_name(path), quoted_name(path_of(parent) + given)));
    } else {
        volume_.require_room(quoted_name((path_ / "").string() + entry.path), 0, entry.size);
        note_name(path, parent, create(parent, name, false));
    }
    file_modified_ = entry.modified;
}

std::vector<std::string> WindowsFolder::commit() {
    constexpr std::size_t most_notices = 3;
    close_file();
    if (const std::size_t count = changes_.size(); count != 0) {
        const std::string given = create_file(0, list_name, fmt::format("{}\r\n", fmt::join(changes_, "\r\n")));
        close_file();
        changes_.resize(std::min(count, most_notices));
        changes_.insert(changes_.begin(), fmt::format("{} lists the {} made for Windows", quoted(path_ / given),
                                                      format_count(count, "change")));
    }
    for (std::size_t folder = 1; folder < folders_.size(); ++folder) {
        if (const std::optional<std::int64_t> modified = folders_[folder].modified)
            set_time(open_existing(native(path_of(folder)), FILE_WRITE_ATTRIBUTES), *modified);
    }
    // A virus scanner that still holds one of the files blocks the new name for a moment.
    for (int tries = 1;; ++tries) {
        throw_if_stopped(stop_);
        if (MoveFileExW(temporary_path_.c_str(), final_path_.c_str(), MOVEFILE_WRITE_THROUGH) != 0) break;
        if (was_taken()) throw FolderExists(quoted(path_));
        if (tries == 50) throw_last_error("create", quoted(path_));
        Sleep(100);
    }
    temporary_path_.clear();
    SetFileAttributesW(final_path_.c_str(), FILE_ATTRIBUTE_NORMAL);
    return std::move(changes_);
}

}  // namespace

std::unique_ptr<OutputFolder> create_folder(const std::filesystem::path& path, std::stop_token stop) {
    return std::make_unique<WindowsFolder>(path, std::move(stop));
}

}  // namespace quadlab::platform
