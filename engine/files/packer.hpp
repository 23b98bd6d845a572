// A folder, read as its archive.
#pragma once

#include "engine/files/archive.hpp"
#include "engine/files/steady_file.hpp"

namespace quadlab::files {

/// The archive is made as it is read, and exists nowhere as a whole.
class Packer final : public platform::Reader {
public:
    struct Options {
        /// The result's own files.
        std::vector<platform::FileId> ignored;
        /// The key or passphrase file.
        std::optional<platform::FileId> secret;
        Notify notify;
    };

    /// Walks the folder once, for its size, and throws an Error if it is past the limits.
    Packer(platform::InputFolder folder, Options options);
    Packer(const Packer&) = delete;
    Packer& operator=(const Packer&) = delete;
    ~Packer() override;

    const std::string& name() const override { return folder_.name(); }
    /// An estimate.
    std::optional<std::uint64_t> size() const override { return size_; }
    std::uint64_t position() const override { return position_; }
    std::size_t read(std::span<std::uint8_t> buffer) override;
    bool at_end() override;

private:
    void count(const Entry& entry);
    void pack_entry(Entry entry);
    void pack_contents();
    void require(bool succeeded) const;

    platform::InputFolder folder_;
    Options options_;
    std::uint64_t size_ = 0;
    std::uint64_t position_ = 0;
    std::size_t entries_ = 0;
    std::optional<platform::FolderWalk> walk_;

    /// The file that is being packed, and the bytes that it still owes.
    std::optional<SteadyFile> file_;
    std::uint64_t file_bytes_left_ = 0;
    SecretBytes contents_;
    /// What libarchive has written, of which `taken_` bytes have been read.
    SecretBytes packed_;
    std::size_t taken_ = 0;
    ArchiveHandle archive_;
};

}  // namespace quadlab::files
