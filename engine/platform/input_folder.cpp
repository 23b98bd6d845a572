#include "engine/platform/input_folder.hpp"

#include <algorithm>

#include "kernels/api/error.hpp"

namespace quadlab::platform {

std::string InputFolder::name_of(const std::string& path) const { return quoted_name((path_ / "").string() + path); }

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
