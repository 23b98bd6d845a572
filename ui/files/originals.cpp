#include "ui/files/originals.hpp"

#include <QDir>

#include "engine/platform/host.hpp"
#include "engine/platform/identity.hpp"
#include "engine/platform/input_folder.hpp"
#include "ui/shared/labels.hpp"

namespace quadlab::ui {
namespace {

bool lies_in(const std::filesystem::path& path, const std::filesystem::path& place) {
    const std::filesystem::path outer = weakly_canonical(place);
    return std::ranges::mismatch(outer, weakly_canonical(path)).in1 == outer.end();
}

/// Where Qt cannot create the user's trash, it moves the file into the current folder and reports success.
void prepare_trash() {
    const QString trash = QFile::decodeName(platform::trash_folder().string().c_str());
    if (trash.isEmpty()) return;
    if (!QDir().mkpath(trash) || !QFile::setPermissions(trash, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner))
        throw Error("your trash, " + platform::quoted(to_path(trash)) + ", cannot be created");
}

}  // namespace

std::uint64_t stamp_of(const std::filesystem::path& original, const std::stop_token& stop) {
    std::size_t stamp = 0;
    const auto add = [&](const std::filesystem::path& path, std::uint64_t size) {
        std::error_code dangling;
        const auto modified = last_write_time(path, dangling).time_since_epoch().count();
        stamp = qHashMulti(stamp, hash_value(path), size, modified);
    };
    if (!platform::is_folder(original)) {
        std::error_code missing;
        add(original, file_size(original, missing));
        return stamp;
    }
    const platform::InputFolder folder(original, stop);
    platform::FolderWalk walk(folder, {});
    while (const std::optional<platform::Entry> entry = walk.next()) {
        if (entry->kind == platform::Entry::Kind::link) {
            stamp = qHashMulti(stamp, std::hash<std::string>()(entry->path + '\0' + entry->target));
        } else {
            add(original / entry->path, entry->size);
        }
    }
    return stamp;
}

void move_to_trash(const QueuedFile& file, std::span<const std::filesystem::path> needed, const std::stop_token& stop) {
    if (!platform::id_of(file.path)) throw Error("it is no longer there");
    if (platform::is_link(file.path)) throw Error("it is a link, and the data lies where it points");
    if (!platform::id_of(file.result)) throw Error(platform::quoted(file.result) + " is no longer there");
    for (const std::filesystem::path& path : needed) {
        if (lies_in(path, file.path)) throw Error("it holds " + platform::quoted(path) + ", which you need");
    }
    if (stamp_of(file.path, stop) != file.matched)
        throw Error("it has changed since it was compared. Add it again to encrypt the new version");
    const QString name = QFile::decodeName(file.path.string().c_str());
    if (to_path(name) != file.path) throw Error("its name is not UTF-8; a file manager can move it");
    prepare_trash();
    if (!QFile::moveToTrash(name)) throw Error("its drive has no trash, or its folder is read-only");
}

}  // namespace quadlab::ui
