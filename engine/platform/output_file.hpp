// Writing a file that gets its name only when it is complete.
#pragma once

#include <functional>

#include "engine/platform/unfinished.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::platform {

/// The output's name is taken, and replacing it was not allowed.
class OutputExists : public Error {
public:
    using Error::Error;
};

[[noreturn]] void throw_exists(const std::string& name);

struct OutputOptions {
    bool replace = false;
    /// Readable by the user alone.
    bool is_private = true;
    /// Use a hidden temporary name even where the file system has unnamed files.
    bool force_temporary_name = false;
};

/// A regular file is built without a name (O_TMPFILE), or under a hidden one where the system lacks that, and
/// vanishes unless it is committed. A device, a named pipe, or an open descriptor such as /dev/stdout is written to
/// directly.
class OutputFile {
public:
    OutputFile(const std::filesystem::path& path, OutputOptions options, std::stop_token stop = {});

    /// Throws an Error if the drive cannot take a file of that size.
    void require_room(std::uint64_t bytes) const;
    /// The id of the file that is being written, if that is a regular one and holds nothing yet.
    std::optional<FileId> empty_file_id() const { return file_.status().size == 0 ? file_.id() : std::nullopt; }
    bool is_terminal() const { return file_.is_terminal(); }

    void write(std::span<const std::uint8_t> bytes) { file_.write_all(bytes, stop_); }

    /// Flushes the file to its disk, so that read_back() gives what the disk holds. It returns false for a stream,
    /// which cannot be read. Nothing may be written afterwards.
    bool turn_to_reading() const;
    /// As Descriptor::read_at().
    std::size_t read_back(std::uint64_t position, std::span<std::uint8_t> buffer) const {
        return file_.read_at(position, buffer, stop_);
    }

    /// Flushes the file to its disk, then names it.
    void commit();

private:
    void flush() const;

    // Linux alone has these steps.
    int open_stream(const std::filesystem::path& path, const std::string& name) const;
    void open_unnamed(const std::string& name);
    void take_final_name();

    OutputOptions options_;
    std::stop_token stop_;
    /// Empty for a stream.
    std::filesystem::path final_path_;
    /// Before the file, which is thus closed before it is removed.
    std::optional<Unfinished> temporary_;
    Descriptor file_;
};

}  // namespace quadlab::platform
