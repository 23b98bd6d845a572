#include "engine/files/unpacker.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include "engine/files/refusal.hpp"
#include "engine/platform/locale.hpp"

namespace quadlab::files {
namespace {

/// Calls visit(part, is_last) for what lies between the slashes.
template <class Visit>
void for_each_part(std::string_view path, const Visit& visit) {
    for (std::size_t first = 0; first <= path.size();) {
        const std::string_view part = path.substr(first, path.find('/', first) - first);
        first += part.size() + 1;
        visit(part, first > path.size());
    }
}

std::uint64_t hash_below(std::uint64_t parent, std::string_view name) {
    const crypto::Digest digest = crypto::sha256(bytes_of(fmt::format("{:x}/{}", parent, name)));
    std::uint64_t hash = 0;
    std::memcpy(&hash, digest.data(), sizeof hash);
    return hash;
}

std::string_view or_empty(const char* text) { return text != nullptr ? text : ""; }

}  // namespace

Unpacker::Unpacker(Source source, std::string file)
    : source_(std::move(source)), file_(std::move(file)), archive_(archive_read_new(), archive_read_free) {
    if (!archive_) throw std::bad_alloc();
    const auto supply = [](archive* /*reader*/, void* self, const void** bytes) -> la_ssize_t {
        Unpacker& unpacker = *static_cast<Unpacker*>(self);
        try {
            const Bytes piece = unpacker.source_().value_or(Bytes());
            *bytes = piece.data();
            return std::ssize(piece);
        } catch (...) {
            unpacker.failure_ = std::current_exception();
            return -1;
        }
    };
    require(archive_read_support_format_tar(archive_.get()));
    require(archive_read_open(archive_.get(), this, nullptr, supply, nullptr));
}

void Unpacker::require(int status) {
    if (failure_) std::rethrow_exception(failure_);
    if (status >= ARCHIVE_WARN && status != ARCHIVE_RETRY) return;
    throw Refusal(
        file_, fmt::format("the folder in it was packed wrongly: {}", or_empty(archive_error_string(archive_.get()))));
}

void Unpacker::refuse(std::string_view path, std::string_view reason) const {
    constexpr std::size_t shown_bytes = 200;
    throw Refusal(file_, fmt::format("the folder in it is unsafe: {} is {}",
                                     platform::quoted_name(path.substr(0, shown_bytes)), reason));
}

std::string Unpacker::normalised(std::string_view path) const {
    if (path.starts_with('/')) refuse(path, "an absolute path");
    std::string normal;
    for_each_part(path, [&](std::string_view part, bool /*is_last*/) {
        if (part == "..") refuse(path, "a path that leaves the folder");
        if (!part.empty() && part != ".") normal.append(normal.empty() ? "" : "/").append(part);
    });
    if (normal.size() > max_path_bytes) refuse(path, "the start of a path of over 4,096 bytes");
    return normal;
}

void Unpacker::record(const Entry& entry) {
    const Seen own = std::array{Seen::file, Seen::folder, Seen::link}.at(static_cast<std::size_t>(entry.kind));
    std::uint64_t hash = 0;
    for_each_part(entry.path, [&](std::string_view part, bool is_last) {
        hash = hash_below(hash, part);
        const auto [place, is_new] = seen_.try_emplace(hash, Seen::implied);
        Seen& seen = place->second;
        if (!is_last && seen == Seen::link) refuse(entry.path, "a path through a link");
        if (!is_last && seen == Seen::file) refuse(entry.path, "a path through a file");
        if (!is_last) return;
        if (!is_new && (seen != Seen::implied || own != Seen::folder)) refuse(entry.path, "the name of two entries");
        seen = own;
    });
    if (seen_.size() > max_entries) refuse(entry.path, "past the limit of 1,000,000 entries");
}

bool Unpacker::has_seen(std::string_view path) const {
    std::uint64_t hash = 0;
    for_each_part(path, [&](std::string_view part, bool /*is_last*/) { hash = hash_below(hash, part); });
    return seen_.contains(hash);
}

std::optional<Entry> Unpacker::next_entry() {
    while (next_contents()) {
    }
    // In ASCII, libarchive warns of any other name and hands over its bytes. In UTF-8 it would normalise them.
    const platform::ScopedLocale locale(platform::ScopedLocale::Charset::ascii);
    for (entry_ = {}; entry_.path.empty();) {
        archive_entry* header = nullptr;
        const int status = archive_read_next_header(archive_.get(), &header);
        require(status);
        if (status == ARCHIVE_EOF) {
            while (source_()) {
            }  // The last chunk has yet to be authenticated.
            return std::nullopt;
        }
        const std::string_view path = or_empty(archive_entry_pathname(header));
        entry_ = {.path = normalised(path), .modified = archive_entry_mtime(header)};
        if (archive_entry_hardlink(header) != nullptr) refuse(path, "a hard link");
        if (archive_entry_sparse_count(header) != 0) refuse(path, "a sparse file");
        if (const auto type = archive_entry_filetype(header); type == AE_IFREG) {
            entry_.size = archive_entry_size(header);
            entry_.is_executable = (archive_entry_perm(header) & 0100) != 0;
        } else if (type == AE_IFLNK) {
            entry_.kind = Entry::Kind::link;
            entry_.target = or_empty(archive_entry_symlink(header));
            if (entry_.target.empty() || entry_.target.size() >= max_path_bytes)
                refuse(path, "a link without a usable target");
        } else if (type == AE_IFDIR) {
            entry_.kind = Entry::Kind::folder;
        } else {
            refuse(path, "a device or a named pipe");
        }
        // Other programs start with an entry for the folder itself.
        if (entry_.path.empty() && (entry_.kind != Entry::Kind::folder || std::exchange(has_root_, true)))
            refuse(path, "the name of the folder itself");
    }
    contents_read_ = 0;
    record(entry_);
    return entry_;
}

std::optional<Bytes> Unpacker::next_contents() {
    if (contents_read_ >= entry_.size) return std::nullopt;
    const void* bytes = nullptr;
    std::size_t size = 0;
    la_int64_t offset = 0;
    const int status = archive_read_data_block(archive_.get(), &bytes, &size, &offset);
    require(status);
    if (status == ARCHIVE_EOF || std::cmp_not_equal(offset, contents_read_) || size > entry_.size - contents_read_)
        refuse(entry_.path, "a sparse file");
    contents_read_ += size;
    return Bytes(static_cast<const std::uint8_t*>(bytes), size);
}

}  // namespace quadlab::files
