#include "engine/files/crypt.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/files/chunk_stream.hpp"
#include "engine/files/compare.hpp"
#include "engine/files/packer.hpp"
#include "engine/files/refusal.hpp"
#include "engine/platform/identity.hpp"
#include "engine/platform/output_folder.hpp"
#include "engine/platform/terminal.hpp"
#include "engine/platform/work.hpp"
#include "engine/security/estimate.hpp"
#include "engine/text/parse.hpp"

namespace quadlab::files {
namespace {

using platform::InputFile;
using platform::InputFolder;
using platform::OutputFile;

void refuse_shared_files(const Job& job) {
    const auto refuse = [&](const std::filesystem::path& source, std::string_view what) {
        if (job.output.empty() || source.empty() || !platform::writes_over(job.output, source)) return;
        throw UsageError(fmt::format("the output {} is {}: choose another name", platform::quoted(job.output), what));
    };
    refuse(job.input, "the input itself");
    refuse(job.secret_file, "the key or passphrase file");
    if (platform::is_same_input(job.input, job.secret_file)) {
        throw UsageError(platform::quoted(job.input) +
                         " is the key or passphrase file itself, and cannot hold both the data and the secret");
    }
}

ChunkStream::Options stream_options(const Job& job, Direction direction, const std::stop_token& stop) {
    return {direction, job.execution, job.notify, job.progress, stop};
}

Keys unlock(const Header& header, const Secret& secret, const std::string& file, const std::stop_token& stop) {
    const bool key = header.secret == SecretKind::key;
    if (secret.kind != header.secret) {
        throw key ? Refusal(file, "it needs a key file, not a passphrase")
                  : Refusal(file, "it needs a passphrase, not a key file");
    }
    Keys keys = derive_keys(header, secret, stop);
    if (!crypto::equal(keys.header_tag, header.tag)) {
        const bool padded = !key && trim(text_of(secret.bytes)) != text_of(secret.bytes);
        throw key
            ? Refusal(file, "wrong key: it was encrypted with another key file")
            : Refusal(file, padded ? "wrong passphrase: the spaces at its start or end count" : "wrong passphrase");
    }
    return keys;
}

ChunkStream plaintext_of(const Job& job, InputFile& input, const Header& header, const std::stop_token& stop) {
    return {input, header.parameters, unlock(header, job.secret(header.secret), input.name(), stop),
            stream_options(job, Direction::decrypt, stop)};
}

/// Every job starts here, before it asks for its secret.
template <class Input>
Input open_input(const Job& job, const std::stop_token& stop) {
    if (!job.keeps_core_dumps) platform::forbid_core_dumps();
    require_device(job.execution.device);
    Input input(job.input, stop);
    refuse_shared_files(job);
    return input;
}

[[noreturn]] void refuse_terminal(std::string_view what) {
    throw UsageError(fmt::format("{} would garble the terminal: redirect it, or name an output with -o", what));
}

/// The last check that needs no secret.
void require_room(const Job& job, const auto& output, std::uint64_t bytes) {
    output.require_room(bytes);
    if (job.sized) job.sized(bytes);
}

/// `header` has its parameters and its content. The caller commits the output.
void seal(const Job& job, Header header, platform::Reader& input, OutputFile& output, const std::stop_token& stop) {
    if (output.is_terminal()) refuse_terminal("encrypted data");
    const std::uint64_t size = input.size().value_or(0);
    const std::uint64_t chunk_count = std::max<std::uint64_t>(1, divide_up(size, chunk_size));
    require_room(job, output, header_size + size + chunk_count * (stored_chunk_size - chunk_size));

    const Secret secret = job.secret(std::nullopt);
    header.secret = secret.kind;
    if (secret.kind == SecretKind::key) header.cost = {0, 0};
    crypto::fill_random(header.salt);
    Keys keys = derive_keys(header, secret, stop);
    std::ranges::copy(keys.header_tag, header.tag.begin());
    ChunkStream chunks(input, header.parameters, std::move(keys), stream_options(job, Direction::encrypt, stop));
    output.write(serialise(header));
    while (const std::optional<Bytes> piece = chunks.next()) output.write(*piece);
}

/// Zero if it is unknown.
std::uint64_t expected_plaintext(const InputFile& input) {
    return plaintext_size(std::max<std::uint64_t>(input.size().value_or(0), header_size) - header_size).value_or(0);
}

/// `before` is the last byte of the piece before, and becomes that of this one.
bool is_text(Bytes piece, std::uint8_t& before) {
    return std::ranges::none_of(piece, [&](std::uint8_t byte) {
        return is_control(std::exchange(before, byte), byte) && byte != '\t' && byte != '\n' && byte != '\r' &&
               byte != '\f';
    });
}

std::uint64_t decrypt_to_file(const Job& job, InputFile& input, const Header& header, const std::stop_token& stop) {
    OutputFile output(job.output, {.replace = job.replace}, stop);
    const bool text_only = output.is_terminal();
    if (text_only && header.content == Content::folder) refuse_terminal("a folder's archive");
    require_room(job, output, expected_plaintext(input));
    ChunkStream plaintext = plaintext_of(job, input, header, stop);
    std::uint64_t bytes = 0;
    std::uint8_t before = 0;
    while (const std::optional<Bytes> piece = plaintext.next()) {
        bytes += piece->size();
        if (text_only && !is_text(*piece, before)) refuse_terminal("the file holds binary data, which");
        output.write(*piece);
    }
    output.commit();
    return bytes;
}

std::uint64_t decrypt_to_folder(const Job& job, InputFile& input, const Header& header, const std::stop_token& stop) {
    const std::unique_ptr<platform::OutputFolder> output = platform::create_folder(job.output, stop);
    require_room(job, *output, expected_plaintext(input));
    ChunkStream plaintext = plaintext_of(job, input, header, stop);
    std::uint64_t bytes = 0;
    Unpacker archive([&] { return plaintext.next(); }, input.name());
    while (const std::optional<Entry> entry = archive.next_entry()) {
        bytes += entry->size;
        output->add(*entry);
        while (const std::optional<Bytes> piece = archive.next_contents()) output->write(*piece);
    }
    for (const std::string& notice : output->commit()) {
        if (job.notify) job.notify(notice);
    }
    return bytes;
}

std::uint64_t verify_file(const Job& job, InputFile& input, const Header& header, const std::stop_token& stop) {
    std::optional<InputFile> original;
    if (!job.original.empty()) original.emplace(job.original, stop);
    ChunkStream plaintext = plaintext_of(job, input, header, stop);
    if (original) {
        require_same_file([&] { return plaintext.next(); }, *original);
        return original->position();
    }
    std::uint64_t bytes = 0;
    while (const std::optional<Bytes> piece = plaintext.next()) bytes += piece->size();
    return bytes;
}

std::uint64_t verify_folder(const Job& job, InputFile& input, const Header& header, const std::stop_token& stop) {
    std::optional<InputFolder> original;
    if (!job.original.empty()) original.emplace(job.original, stop);
    ChunkStream plaintext = plaintext_of(job, input, header, stop);
    Unpacker archive([&] { return plaintext.next(); }, input.name());
    if (original)
        return require_same_folder(archive, *original, {platform::id_of(job.input).value_or(platform::FileId())});
    std::uint64_t bytes = 0;
    while (const std::optional<Entry> entry = archive.next_entry()) bytes += entry->size;
    return bytes;
}

}  // namespace

std::optional<std::string> weakness(const Parameters& parameters) {
    const auto* const suite = std::ranges::find(suites, parameters, &Suite::parameters);
    if (suite == suites.end() || !suite->weak) return std::nullopt;
    return fmt::format("QUAD({}) is weak: it has at most {:.1f} bits of security, not 128", to_string(parameters),
                       security::estimate(parameters).bits);
}

void require_writable(const EncryptOptions& options) {
    const std::string name = to_string(options.parameters);
    const auto* const suite = std::ranges::find(suites, options.parameters, &Suite::parameters);
    if (suite == suites.end()) {
        std::array<std::vector<std::string>, 2> lists;
        for (const Suite& listed : suites)
            lists.at(listed.weak ? 1 : 0).push_back("(" + to_string(listed.parameters) + ")");
        throw UsageError(fmt::format("files cannot use QUAD({}). Choose from {}, or from the weak {}", name,
                                     fmt::join(lists[0], ", "), fmt::join(lists[1], ", ")));
    }
    if (options.allow_weak) return;
    if (const std::optional<std::string> words = weakness(options.parameters)) throw WeakParameters(*words);
}

void encrypt(const Job& job, const EncryptOptions& options, const std::stop_token& stop) {
    require_writable(options);
    const crypto::StackWiper wiper;
    const platform::OutputOptions shareable{.replace = job.replace, .is_private = false};
    if (platform::is_folder(job.input)) {
        auto folder = open_input<InputFolder>(job, stop);
        OutputFile output(job.output, shareable, stop);
        Packer archive(std::move(folder), {output.ids(), platform::id_of(job.secret_file), job.notify});
        seal(job, {.parameters = options.parameters, .cost = options.cost, .content = Content::folder}, archive, output,
             stop);
        output.commit();
        return;
    }
    SteadyFile input(open_input<InputFile>(job, stop));
    OutputFile output(job.output, shareable, stop);
    seal(job, {.parameters = options.parameters, .cost = options.cost}, input, output, stop);
    input.require_unchanged(job.notify);
    output.commit();
}

Opened decrypt(const Job& job, const std::stop_token& stop) {
    const crypto::StackWiper wiper;
    auto input = open_input<InputFile>(job, stop);
    const Header header = read_header(input);
    const bool unpacks = header.content == Content::folder && !platform::is_stream(job.output);
    return {header.content, (unpacks ? decrypt_to_folder : decrypt_to_file)(job, input, header, stop),
            header.parameters};
}

std::uint64_t rehearse(Job job, Direction direction, const std::stop_token& stop) {
    struct Passed : std::exception {};
    std::uint64_t size = 0;
    job.sized = [&](std::uint64_t bytes) {
        size = bytes;
        throw Passed();
    };
    try {
        direction == Direction::encrypt ? encrypt(job, {}, stop) : void(decrypt(job, stop));
    } catch (const Passed&) {
        return size;
    }
    throw std::logic_error("a rehearsal ran to its end");
}

Opened verify(const Job& job, const std::stop_token& stop) {
    const crypto::StackWiper wiper;
    auto input = open_input<InputFile>(job, stop);
    if (platform::is_same_input(job.input, job.original))
        throw UsageError(input.name() + " is the encrypted file itself, and cannot be its original too");
    if (!job.original.empty()) input.forget_cache();
    const Header header = read_header(input);
    const bool holds_folder = header.content == Content::folder;
    if (platform::id_of(job.original) && platform::is_folder(job.original) != holds_folder) {
        throw Mismatch(fmt::format("{} is a {}, but {} holds a {}", platform::quoted(job.original),
                                   holds_folder ? "file" : "folder", input.name(), holds_folder ? "folder" : "file"));
    }
    return {header.content, (holds_folder ? verify_folder : verify_file)(job, input, header, stop), header.parameters};
}

}  // namespace quadlab::files
