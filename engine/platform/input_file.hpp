// Reading a file, a pipe or standard input, in a way that a stop can interrupt.
#pragma once

#include <ctime>
#include <optional>

#include "engine/platform/crypto.hpp"
#include "engine/platform/descriptor.hpp"

namespace quadlab::platform {

class InputFile {
public:
    /// `standard_stream` is standard input. A folder is refused.
    explicit InputFile(const std::filesystem::path& path, std::stop_token stop = {});

    const std::string& name() const { return file_.name(); }
    /// Unknown for a pipe or a device.
    std::optional<std::uint64_t> size() const { return size_; }
    std::uint64_t position() const { return position_; }

    /// Fills the buffer unless the input ends first, and returns the number of bytes read.
    std::size_t read(std::span<std::uint8_t> buffer);
    bool at_end();
    /// All that is left. Empty if that is more than `limit` bytes.
    std::optional<SecretBytes> read_rest(std::size_t limit);

    /// Whether a regular file has been written to since it was opened.
    bool has_changed() const;

private:
    Descriptor file_;
    std::stop_token stop_;
    std::optional<std::uint64_t> size_;
    std::timespec modified_{};
    std::uint64_t position_ = 0;
    std::optional<std::uint8_t> peeked_;
    bool ended_ = false;
};

}  // namespace quadlab::platform
