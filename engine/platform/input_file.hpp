// Reading a file, a pipe or standard input, in a way that a stop can interrupt.
#pragma once

#include "engine/platform/crypto.hpp"
#include "engine/platform/descriptor.hpp"
#include "engine/platform/reader.hpp"

namespace quadlab::platform {

class InputFile final : public Reader {
public:
    /// `standard_stream` is standard input. A folder is refused.
    explicit InputFile(const std::filesystem::path& path, std::stop_token stop = {},
                       Writers writers = Writers::allowed);
    InputFile(Descriptor file, std::stop_token stop);

    const std::string& name() const override { return file_.name(); }
    /// Unknown for a pipe or a device.
    std::optional<std::uint64_t> size() const override { return size_; }
    std::uint64_t position() const override { return position_; }
    std::size_t read(std::span<std::uint8_t> buffer) override;
    bool at_end() override;

    /// All that is left. Empty if that is more than `limit` bytes.
    std::optional<SecretBytes> read_rest(std::size_t limit);

    /// As it was when it was opened or rewound.
    const FileStatus& status() const { return opened_; }
    Attributes attributes() const { return file_.attributes(); }
    /// Whether a regular file's size or times have changed since it was opened or rewound.
    bool was_touched() const;
    /// Goes back to where a regular file was opened.
    void rewind();
    /// In a regular file.
    void seek(std::uint64_t position);
    /// As Descriptor::read_at(). The next read() needs a seek() first.
    std::size_t read_at(std::uint64_t position, std::span<std::uint8_t> buffer) const {
        return file_.read_at(start_ + position, buffer, stop_);
    }
    void forget_cache() const { file_.forget_cache(); }

private:
    Descriptor file_;
    std::stop_token stop_;
    FileStatus opened_;
    std::optional<std::uint64_t> size_;
    /// Standard input may stand in the middle of a file.
    std::int64_t start_ = 0;
    std::uint64_t position_ = 0;
    std::optional<std::uint8_t> peeked_;
    bool ended_ = false;
};

}  // namespace quadlab::platform
