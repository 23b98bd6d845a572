// An owned file descriptor, with the waiting and the error messages that every file shares.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

namespace quadlab::platform {

/// The path that stands for standard input or output.
inline constexpr const char* standard_stream = "-";

/// Throws an Error like "cannot read 'a.txt': Permission denied", from errno.
[[noreturn]] void throw_system_error(std::string_view action, const std::string& name);

/// A path in quotes, for messages. Its control characters become question marks, so it cannot steer a terminal.
std::string quoted(const std::filesystem::path& path);
/// The same for a name from an archive, which may be no valid path on this system.
std::string quoted_name(std::string_view name);

/// A file's identity, which all its names share.
struct FileId {
    std::uint64_t device = 0;
    std::uint64_t inode = 0;

    friend auto operator<=>(const FileId&, const FileId&) = default;
};

/// The times of modification and of change, in the system's units. A program can put only the first one back.
using FileTimes = std::array<std::int64_t, 4>;

/// A file's extended attributes, by their whole names. Only those that start with `attribute_prefix` are kept: they are
/// the user's own data, and the others are the system's.
using Attributes = std::map<std::string, std::string>;
inline constexpr std::string_view attribute_prefix = "user.";

struct FileStatus {
    FileId id;
    /// Empty unless the file is a regular one.
    std::optional<std::uint64_t> size;
    bool is_folder = false;
    /// The owner's bits of its mode. Where a system has none, a file has 0600 and a folder 0700.
    std::uint16_t permissions = 0;
    /// In seconds since 1970.
    std::int64_t modified = 0;
    FileTimes times{};
};

class Descriptor {
public:
    Descriptor() = default;
    /// Takes over `number`. Messages call it `name`.
    Descriptor(int number, std::string name) : number_(number), name_(std::move(name)) {}
    Descriptor(Descriptor&& other) noexcept
        : number_(std::exchange(other.number_, -1)), name_(std::move(other.name_)), is_regular_(other.is_regular_) {}
    Descriptor& operator=(Descriptor&& other) noexcept;
    ~Descriptor();

    int number() const { return number_; }
    bool is_open() const { return number_ >= 0; }
    const std::string& name() const { return name_; }

    /// A regular file is always ready, which saves a system call on each read and write.
    void mark_regular() { is_regular_ = true; }
    bool is_regular() const { return is_regular_; }
    FileStatus status() const;
    /// Empty unless it is a regular file.
    std::optional<FileId> id() const;
    Attributes attributes() const;
    bool is_terminal() const;
    std::int64_t offset() const;
    void seek(std::int64_t offset) const;
    /// Asks the system to read the file from its drive, and not from the copy in memory.
    void forget_cache() const;
    /// Throws an Error if the drive reports a failed write only now.
    void close();

    /// Waits for at least one byte; returns 0 at the end.
    std::size_t read_some(std::span<std::uint8_t> buffer, const std::stop_token& stop) const;
    /// Fills the buffer from that offset of a regular file, unless the file ends first. Several threads may call it at
    /// once. It leaves offset() undefined.
    std::size_t read_at(std::uint64_t offset, std::span<std::uint8_t> buffer, const std::stop_token& stop) const;
    void write_all(std::span<const std::uint8_t> bytes, const std::stop_token& stop) const;

private:
    std::size_t read_some_at(std::uint64_t offset, std::span<std::uint8_t> buffer) const;

    int number_ = -1;
    std::string name_;
    bool is_regular_ = false;
};

/// Whether other programs may write to a file while it is read. Only Windows can keep them from it.
enum class Writers : std::uint8_t { allowed, denied };

/// `standard_stream` is standard input.
Descriptor open_for_reading(const std::filesystem::path& path, Writers writers = Writers::allowed);

}  // namespace quadlab::platform
