// Writing a folder that gets its name only when it is complete.
#pragma once

#include "engine/platform/input_folder.hpp"
#include "engine/platform/output_file.hpp"
#include "engine/platform/volume.hpp"

namespace quadlab::platform {

/// The name of a folder's result is taken.
class FolderExists : public OutputExists {
public:
    using OutputExists::OutputExists;
};

/// The tree is built in a hidden folder beside its final path, which vanishes unless it is committed. All of it is
/// readable by the user alone. It never replaces or merges into anything.
class OutputFolder {
public:
    explicit OutputFolder(const std::filesystem::path& path, std::stop_token stop = {});
    OutputFolder(const OutputFolder&) = delete;
    OutputFolder& operator=(const OutputFolder&) = delete;
    ~OutputFolder();

    /// Throws an Error if the drive cannot take about that many bytes.
    void require_room(std::uint64_t bytes) const;

    /// Creates the entry, and any folders that lead to it. No part of its path may be empty, "." or "..", and no link
    /// is followed. A file's contents come from write().
    void add(const Entry& entry);
    void write(std::span<const std::uint8_t> bytes) { file_.write_all(bytes, stop_); }

    /// Flushes the tree to its disk, then names it.
    void commit();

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

}  // namespace quadlab::platform
