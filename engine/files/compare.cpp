#include "engine/files/compare.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace quadlab::files {
namespace {

const char* noun_for(Entry::Kind kind) {
    return std::array{"a file", "a folder", "a link", "a socket, a named pipe or a device"}.at(
        static_cast<std::size_t>(kind));
}

/// Empty if nothing but their contents and times may differ.
std::string difference(const Entry& stored, const std::optional<Entry>& found) {
    if (!found) return "is missing, though the encrypted copy has it";
    if (found->kind != stored.kind)
        return fmt::format("is {}, but {} in the encrypted copy", noun_for(found->kind), noun_for(stored.kind));
    if (found->target != stored.target) return "links to another place than in the encrypted copy";
    if (platform::keeps_executable_bit() && found->is_executable != stored.is_executable)
        return "differs from the encrypted copy in being executable";
    return {};
}

}  // namespace

void require_same_file(const Unpacker::Source& plaintext, platform::InputFile& original) {
    SecretBytes buffer;
    while (const std::optional<Bytes> piece = plaintext()) {
        const std::uint64_t start = original.position();
        buffer.resize(piece->size());
        buffer.resize(original.read(buffer));
        const auto [own, stored] = std::ranges::mismatch(buffer, *piece);
        if (stored == piece->end()) continue;
        const std::uint64_t same = start + (own - buffer.begin());
        if (own == buffer.end())
            throw Mismatch(
                fmt::format("{} is shorter than the encrypted copy: it ends after {} bytes", original.name(), same));
        throw Mismatch(fmt::format("{} differs from the encrypted copy at byte {}", original.name(), same + 1));
    }
    if (!original.at_end()) {
        throw Mismatch(fmt::format("{} is longer than the encrypted copy, which ends after {} bytes", original.name(),
                                   original.position()));
    }
    if (original.size_if_touched()) throw Mismatch(original.name() + " changed while it was compared");
}

std::uint64_t require_same_folder(Unpacker& archive, const platform::InputFolder& original,
                                  std::vector<platform::FileId> ignored) {
    std::uint64_t bytes = 0;
    while (const std::optional<Entry> stored = archive.next_entry()) {
        if (const std::string words = difference(*stored, original.examine(stored->path)); !words.empty())
            throw Mismatch(original.name_of(stored->path) + " " + words);
        if (stored->kind != Entry::Kind::file) continue;
        platform::InputFile file = original.open(stored->path);
        require_same_file([&] { return archive.next_contents(); }, file);
        bytes += stored->size;
    }
    for (platform::FolderWalk walk(original, std::move(ignored)); const std::optional<Entry> found = walk.next();) {
        if (archive.has_seen(found->path)) continue;
        throw Mismatch(fmt::format("{} is {} that the encrypted copy lacks", original.name_of(found->path),
                                   noun_for(found->kind)));
    }
    return bytes;
}

}  // namespace quadlab::files
