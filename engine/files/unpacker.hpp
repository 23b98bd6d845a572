// A folder's archive, read as entries that are safe to create.
#pragma once

#include <unordered_map>

#include "engine/files/archive.hpp"

namespace quadlab::files {

/// Whoever knows the secret can write any archive. So this class refuses every entry that could reach outside the
/// folder or stand for another one, and the archives that are past the limits.
class Unpacker {
public:
    /// Gives the next piece of the archive, valid until the next call; empty after the last.
    using Source = std::function<std::optional<Bytes>()>;

    /// `file` names the input in messages.
    Unpacker(Source source, std::string file);
    Unpacker(const Unpacker&) = delete;
    Unpacker& operator=(const Unpacker&) = delete;

    /// Empty once the source has been read to its end. No part of a path is empty, "." or "..". Throws a Refusal.
    std::optional<Entry> next_entry();
    /// The next piece of that entry's contents, valid until the next call; empty after the last.
    std::optional<Bytes> next_contents();

    /// Whether an entry so far has had that path, or has lain below it.
    bool has_seen(std::string_view path) const;

private:
    /// `implied` is a folder that only the paths of other entries have named.
    enum class Seen : std::uint8_t { implied, folder, file, link };

    /// Throws the source's exception, or a Refusal, if libarchive has failed.
    void require(int status);
    [[noreturn]] void refuse(std::string_view path, std::string_view reason) const;
    std::string normalised(std::string_view path) const;
    void record(const Entry& entry);

    Source source_;
    std::string file_;
    std::exception_ptr failure_;
    /// By a hash of the path, so that long names take no more memory.
    std::unordered_map<std::uint64_t, Seen> seen_;
    bool has_root_ = false;
    Entry entry_;
    std::uint64_t contents_read_ = 0;
    ArchiveHandle archive_;
};

}  // namespace quadlab::files
