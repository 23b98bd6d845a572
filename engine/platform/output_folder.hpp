// Writing a folder that gets its name only when it is complete.
#pragma once

#include <memory>

#include "engine/platform/input_folder.hpp"
#include "engine/platform/output_file.hpp"

namespace quadlab::platform {

/// The name of a folder's result is taken.
class FolderExists : public OutputExists {
public:
    explicit FolderExists(const std::string& name)
        : OutputExists(name + " already exists, and a folder never replaces or merges into anything") {}
};

/// The tree is built in a hidden folder beside its final path, which vanishes unless it is committed. All of it is
/// readable by the user alone. It never replaces or merges into anything.
class OutputFolder {
public:
    virtual ~OutputFolder() = default;

    /// Throws an Error if the drive cannot take about that many bytes.
    virtual void require_room(std::uint64_t bytes) const = 0;

    /// Creates the entry, and any folders that lead to it. No part of its path may be empty, "." or "..", and no link
    /// is followed. A file's contents come from write().
    virtual void add(const Entry& entry) = 0;
    virtual void write(std::span<const std::uint8_t> bytes) = 0;

    /// Flushes the tree to its disk, then names it. Returns notices about the entries that this system could not take
    /// as they were.
    virtual std::vector<std::string> commit() = 0;
};

std::unique_ptr<OutputFolder> create_folder(const std::filesystem::path& path, std::stop_token stop = {});

}  // namespace quadlab::platform
