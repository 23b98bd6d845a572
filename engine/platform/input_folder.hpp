// Reading a folder's tree, without following a link in it.
#pragma once

#include <functional>
#include <vector>

#include "engine/platform/input_file.hpp"

namespace quadlab::platform {

/// What a folder holds under one path.
struct Entry {
    /// `special` is a socket, a named pipe or a device.
    enum class Kind : std::uint8_t { file, folder, link, special };

    /// Relative to the tree's root, with a slash between its parts.
    std::string path;
    Kind kind = Kind::file;
    /// A file's size in bytes.
    std::uint64_t size = 0;
    bool is_executable = false;
    /// Where a link points.
    std::string target;
    /// In seconds since 1970.
    std::int64_t modified = 0;
    FileId id;
};

/// Whether this system marks files as executable. If it does not, no entry of an InputFolder is.
bool keeps_executable_bit();

class InputFolder {
public:
    explicit InputFolder(const std::filesystem::path& path, std::stop_token stop = {});

    const std::string& name() const { return root_.name(); }
    /// An entry's whole path, for messages.
    std::string name_of(const std::string& path) const;

    /// Empty if nothing has that path.
    std::optional<Entry> examine(const std::string& path) const;
    /// Sorted. The root's path is empty.
    std::vector<std::string> list(const std::string& path) const;
    InputFile open(const std::string& path) const;

private:
    std::filesystem::path path_;
    Descriptor root_;
    std::stop_token stop_;
};

/// Visits a folder before its contents, and those in the order of their names.
class FolderWalk {
public:
    /// The folder must outlive the walk. It passes over the files with those ids.
    FolderWalk(const InputFolder& folder, std::vector<FileId> ignored);

    /// Empty after the last entry. An entry that cannot be read throws an Error.
    std::optional<Entry> next();

private:
    struct Level {
        /// Empty, or a path and a slash.
        std::string prefix;
        std::vector<std::string> names;
        std::size_t visited = 0;
    };

    const InputFolder& folder_;
    std::vector<FileId> ignored_;
    std::vector<Level> levels_;
};

}  // namespace quadlab::platform
