#include "engine/files/packer.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>

#include "engine/platform/locale.hpp"

namespace quadlab::files {
namespace {

constexpr std::size_t record_bytes = 512;

/// A long or non-ASCII name takes an extended header.
std::uint64_t archived_bytes(const Entry& entry) {
    constexpr std::size_t short_name_bytes = 100;
    const std::string names = entry.path + entry.target;
    const bool extended = names.size() > short_name_bytes ||
                          std::ranges::any_of(bytes_of(names), [](std::uint8_t byte) { return byte > 127; });
    return record_bytes + round_up(entry.size, record_bytes) +
           (extended ? record_bytes + round_up(names.size(), record_bytes) : 0);
}

la_ssize_t append_packed(archive* /*writer*/, void* packed, const void* bytes, std::size_t size) try {
    const auto* const first = static_cast<const std::uint8_t*>(bytes);
    static_cast<SecretBytes*>(packed)->insert(static_cast<SecretBytes*>(packed)->end(), first, first + size);
    return static_cast<la_ssize_t>(size);
} catch (const std::bad_alloc&) {
    return -1;
}

}  // namespace

Packer::Packer(platform::InputFolder folder, Options options)
    : folder_(std::move(folder)),
      options_(std::move(options)),
      size_(2 * record_bytes),
      contents_(std::size_t{1} << 16),
      archive_(archive_write_new(), archive_write_free) {
    for (platform::FolderWalk survey(folder_, options_.ignored); const std::optional<Entry> entry = survey.next();) {
        if (entry->kind == Entry::Kind::special) continue;
        count(*entry);
        size_ += archived_bytes(*entry);
    }
    entries_ = 0;
    walk_.emplace(folder_, options_.ignored);
    if (!archive_) throw std::bad_alloc();
    // Without blocking, libarchive keeps no copy of the plaintext.
    require(archive_write_set_format_pax_restricted(archive_.get()) == ARCHIVE_OK &&
            archive_write_set_bytes_per_block(archive_.get(), 0) == ARCHIVE_OK &&
            archive_write_open(archive_.get(), &packed_, nullptr, append_packed, nullptr) == ARCHIVE_OK);
}

// Without failing, libarchive would pad an unfinished file to its full size. Without closing, it would leak its buffer.
Packer::~Packer() {
    archive_write_fail(archive_.get());
    archive_write_close(archive_.get());
}

void Packer::require(bool succeeded) const {
    if (succeeded) return;
    const char* const reason = archive_error_string(archive_.get());
    throw Error(fmt::format("cannot pack {}: {}", name(), reason != nullptr ? reason : "out of memory"));
}

void Packer::count(const Entry& entry) {
    if (++entries_ > max_entries) throw Error(name() + " holds more than 1,000,000 entries, which is the limit");
    if (entry.path.size() > max_path_bytes)
        throw Error(name() + " holds a path of over 4,096 bytes, which is the limit");
}

std::size_t Packer::read(std::span<std::uint8_t> buffer) {
    std::size_t filled = 0;
    while (filled < buffer.size() && !at_end()) {
        const std::size_t size = std::min(buffer.size() - filled, packed_.size() - taken_);
        std::memcpy(&buffer[filled], &packed_[taken_], size);
        filled += size;
        taken_ += size;
    }
    position_ += filled;
    return filled;
}

bool Packer::at_end() {
    while (taken_ == packed_.size() && walk_) {
        packed_.clear();
        taken_ = 0;
        if (file_) {
            pack_contents();
        } else if (std::optional<Entry> entry = walk_->next()) {
            pack_entry(std::move(*entry));
        } else {
            walk_.reset();
            require(archive_write_close(archive_.get()) == ARCHIVE_OK);
        }
    }
    return taken_ == packed_.size();
}

void Packer::pack_entry(Entry entry) {
    const auto remark = [&](const char* words) {
        if (options_.notify) options_.notify(folder_.name_of(entry.path) + words);
    };
    if (entry.kind == Entry::Kind::special) return remark(" was left out: it is a socket, a named pipe or a device");
    if (entry.id == options_.secret) remark(" holds the secret, and is inside the folder: keep a copy of it elsewhere");
    count(entry);
    std::uint16_t mode = entry.kind == Entry::Kind::folder ? AE_IFDIR | 0755 : AE_IFLNK | 0777;
    if (entry.kind == Entry::Kind::file) {
        mode = AE_IFREG | (entry.is_executable ? 0755 : 0644);
        file_bytes_left_ = entry.size = file_.emplace(folder_.open(entry.path)).size().value_or(0);
    }
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> header(archive_entry_new(), archive_entry_free);
    if (!header) throw std::bad_alloc();
    // A name that is not UTF-8 is stored as its bytes, with a warning.
    const platform::ScopedLocale locale(platform::ScopedLocale::Charset::utf8);
    archive_entry_copy_pathname(header.get(), entry.path.c_str());
    archive_entry_set_mode(header.get(), mode);
    archive_entry_set_size(header.get(), static_cast<la_int64_t>(entry.size));
    archive_entry_set_mtime(header.get(), entry.modified, 0);
    if (entry.kind == Entry::Kind::link) archive_entry_copy_symlink(header.get(), entry.target.c_str());
    require(archive_write_header(archive_.get(), header.get()) >= ARCHIVE_WARN);
}

void Packer::pack_contents() {
    if (!file_) return;
    const auto part = std::span(contents_).first(std::min<std::uint64_t>(contents_.size(), file_bytes_left_));
    if (file_->read(part) != part.size()) {
        file_->require_unchanged({});
        throw Error(file_->name() + " holds fewer bytes than its size says");
    }
    require(archive_write_data(archive_.get(), part.data(), part.size()) == std::ssize(part));
    file_bytes_left_ -= part.size();
    if (file_bytes_left_ != 0) return;
    file_->require_unchanged(options_.notify);
    file_.reset();
}

}  // namespace quadlab::files
