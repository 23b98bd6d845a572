// Writing a file that gets its name only when it is complete.
#pragma once

#include "engine/platform/descriptor.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::platform {

/// The output's name is taken, and replacing it was not allowed.
class OutputExists : public Error {
public:
    using Error::Error;
};

[[noreturn]] void throw_exists(const std::string& name);

/// A random ".quadlab-*.part" in the same folder.
std::filesystem::path hidden_name_beside(const std::filesystem::path& path);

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
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    /// Throws an Error if the drive cannot take a file of that size.
    void require_room(std::uint64_t bytes) const;
    /// The ids of the file that is being written, and of the one that it will replace.
    std::vector<FileId> ids() const;
    bool is_terminal() const { return file_.is_terminal(); }

    void write(std::span<const std::uint8_t> bytes) { file_.write_all(bytes, stop_); }

    /// Flushes the file to its disk, then names it.
    void commit();

private:
    // Linux alone has these steps.
    int open_stream(const std::filesystem::path& path, const std::string& name) const;
    int open_unnamed();
    void take_final_name();

    OutputOptions options_;
    std::stop_token stop_;
    Descriptor file_;
    /// Empty for a stream.
    std::filesystem::path final_path_;
    std::filesystem::path temporary_path_;
};

}  // namespace quadlab::platform
