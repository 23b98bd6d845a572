// Decrypting and listing, which crypt.hpp declares.
#include "engine/files/chunk_reader.hpp"
#include "engine/files/crypt.hpp"
#include "engine/files/plain_output.hpp"
#include "engine/files/selection.hpp"
#include "engine/files/unpacker.hpp"
#include "engine/platform/core_dumps.hpp"

namespace quadlab::files {
namespace {

using platform::InputFile;

ChunkStream::Options decrypting(const Job& job, const std::stop_token& stop) {
    return {Direction::decrypt, job.execution, job.notify, job.progress, stop};
}

/// Zero if it is unknown.
std::uint64_t expected_plaintext(const InputFile& input) {
    return plaintext_size(std::max<std::uint64_t>(input.size().value_or(0), header_size) - header_size).value_or(0);
}

void require_folder(const InputFile& input, const Header& header) {
    if (header.content != Content::folder)
        throw Error(input.name() + " holds one file and not a folder, so it has no entries: decrypt it whole");
}

/// Calls use(archive, expect). It calls expect(bytes) before it reads that many bytes of contents.
void unpack(const Job& job, InputFile& input, const Header& header, std::optional<Progress::Stage> skipping,
            const std::stop_token& stop, const auto& use) {
    Keys keys = unlock(job, header, input.name(), stop);
    if (!skipping || !input.size()) {
        ChunkStream stream(input, header.parameters, std::move(keys), decrypting(job, stop));
        Unpacker archive([&] { return stream.next(); }, input.name(), job.notify);
        use(archive, [](std::uint64_t /*bytes*/) {});
        return;
    }
    ChunkReader reader(input, header.parameters, std::move(keys), job, stop);
    reader.begin(*skipping);
    Unpacker archive([&] { return reader.next(); }, input.name(), job.notify,
                     [&](std::uint64_t bytes) { reader.skip(bytes); });
    use(archive, [&](std::uint64_t bytes) { reader.expect(bytes); });
}

std::uint64_t decrypt_file(const Job& job, InputFile& input, const Header& header, const std::stop_token& stop) {
    PlainFile output(job, expected_plaintext(input), stop);
    ChunkStream plaintext(input, header.parameters, unlock(job, header, input.name(), stop), decrypting(job, stop));
    std::uint64_t bytes = 0;
    plaintext.drain([&](Bytes piece, bool /*is_last*/) {
        bytes += piece.size();
        output.write(piece);
    });
    output.commit();
    return bytes;
}

std::uint64_t decrypt_folder(const Job& job, InputFile& input, const Header& header, const std::stop_token& stop) {
    Selection selection(job.only);
    const bool takes_all = job.only.empty();
    PlainFolder output(job, input.name(), takes_all ? expected_plaintext(input) : 0, stop);
    std::uint64_t bytes = 0;
    const auto copy = [&](Unpacker& archive, const auto& expect) {
        while (!selection.is_complete()) {
            const std::optional<Entry> entry = archive.next_entry();
            if (!entry) break;
            if (!selection.takes(*entry)) continue;
            bytes += entry->size;
            expect(entry->size);
            output.add(*entry);
            while (const std::optional<Bytes> piece = archive.next_contents()) output.write(*piece);
        }
        selection.require_all_found(input.name());
    };
    output.fill([&] {
        unpack(job, input, header, takes_all ? std::nullopt : std::optional(Progress::Stage::converting), stop, copy);
    });
    return bytes;
}

}  // namespace

Opened decrypt(const Job& job, const std::stop_token& stop) {
    const platform::NoCoreDumps no_dumps;
    const crypto::StackWiper wiper;
    prepare(job);
    InputFile input(job.input, stop);
    const Header header = read_header(input);
    if (!job.only.empty()) require_folder(input, header);
    const auto write = header.content == Content::file ? decrypt_file : decrypt_folder;
    return {header.content, write(job, input, header, stop), header.parameters, header.layers()};
}

Opened list(const Job& job, const std::function<void(const Entry&)>& visit, const std::stop_token& stop) {
    const platform::NoCoreDumps no_dumps;
    const crypto::StackWiper wiper;
    prepare(job);
    InputFile input(job.input, stop);
    const Header header = read_header(input);
    require_folder(input, header);
    Opened opened{header.content, 0, header.parameters, header.layers()};
    unpack(job, input, header, Progress::Stage::listing, stop, [&](Unpacker& archive, const auto& /*expect*/) {
        while (const std::optional<Entry> entry = archive.next_entry()) {
            opened.bytes += entry->size;
            if (!entry->path.empty()) visit(*entry);
        }
    });
    return opened;
}

}  // namespace quadlab::files
