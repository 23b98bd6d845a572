#include "engine/files/crypt.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/files/chunk_cipher.hpp"
#include "engine/files/refusal.hpp"
#include "engine/platform/identity.hpp"
#include "engine/platform/output_file.hpp"
#include "engine/platform/terminal.hpp"
#include "engine/platform/work.hpp"
#include "engine/security/estimate.hpp"
#include "engine/text/parse.hpp"

namespace quadlab::files {
namespace {

using platform::InputFile;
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

/// Calls process(buffer, first_index) on piece after piece. It returns whether more input follows.
/// A chunk takes `chunk_bytes` of the input.
template <class Process>
void for_each_piece(const Job& job, InputFile& input, std::size_t chunk_bytes, ChunkCipher& cipher,
                    const Process& process) {
    // Files in /proc claim to be empty, and any file may grow: the size is only a hint.
    const std::optional<std::uint64_t> size =
        input.size() <= input.position() && !input.at_end() ? std::nullopt : input.size();
    const std::size_t piece = cipher.expect(
        size ? std::optional(divide_up(*size - std::min(*size, input.position()), chunk_bytes)) : std::nullopt);
    SecretBytes buffer(piece * stored_chunk_size);
    const Timer timer;
    if (job.progress) job.progress({0, size, 0});
    bool more = true;
    for (std::uint64_t index = 0; more; index += piece) {
        more = process(std::span(buffer), index);
        if (job.progress) job.progress({input.position(), size, timer.seconds(), cipher.method()});
    }
}

/// Leaves room for a tag after each chunk.
Chunks read_plaintext(InputFile& input, std::span<std::uint8_t> buffer, std::uint64_t first_index) {
    std::size_t filled = 0;
    do {
        filled += input.read(buffer.subspan(filled, chunk_size)) + tag_size;
    } while (!input.at_end() && filled < buffer.size());
    return {buffer.first(filled), first_index, input.at_end()};
}

/// Opens the chunks, then refuses a tail that cannot be one, so that the first fault is the one reported.
void open_chunks(ChunkCipher& cipher, Chunks chunks, const std::string& file) {
    const std::size_t tail = chunks.bytes.size() % stored_chunk_size;
    const std::uint64_t tail_index = chunks.first_index + chunks.bytes.size() / stored_chunk_size;
    if (chunks.bytes.empty())
        throw Refusal(Cause::cut_short, file, "incomplete at chunk 0: the file ends after its header");
    if (plaintext_size(tail_index * stored_chunk_size + tail)) {
        cipher.open(chunks);
        return;
    }
    chunks = {chunks.bytes.first(chunks.bytes.size() - tail), chunks.first_index, false};
    if (!chunks.bytes.empty()) cipher.open(chunks);
    throw Refusal(Cause::damaged_chunk, file,
                  fmt::format("damaged or incomplete at chunk {}: the file ends in the wrong place", tail_index));
}

Keys unlock(const Header& header, const Secret& secret, const std::string& file, const std::stop_token& stop) {
    const bool key = header.secret == SecretKind::key;
    if (secret.kind != header.secret) {
        throw key ? Refusal(Cause::needs_key_file, file, "it needs a key file, not a passphrase")
                  : Refusal(Cause::needs_passphrase, file, "it needs a passphrase, not a key file");
    }
    Keys keys = derive_keys(header, secret, stop);
    if (!crypto::equal(keys.header_tag, header.tag)) {
        const bool padded = !key && trim(text_of(secret.bytes)) != text_of(secret.bytes);
        throw key ? Refusal(Cause::wrong_key, file, "wrong key: it was encrypted with another key file")
                  : Refusal(Cause::wrong_passphrase, file,
                            padded ? "wrong passphrase: the spaces at its start or end count" : "wrong passphrase");
    }
    return keys;
}

/// Hands each chunk's plaintext to release(), once its whole piece is authentic.
void read_chunks(const Job& job, InputFile& input, const Header& header, const std::function<void(Bytes)>& release,
                 const std::stop_token& stop) {
    ChunkCipher cipher(header.parameters, unlock(header, job.secret(header.secret), input.name(), stop), job.execution,
                       input.name(), stop, job.notify);
    for_each_piece(job, input, stored_chunk_size, cipher, [&](std::span<std::uint8_t> buffer, std::uint64_t index) {
        const std::size_t size = input.read(buffer);
        const Chunks chunks{buffer.first(size), index, input.at_end()};
        open_chunks(cipher, chunks, input.name());
        for (std::size_t i = 0; i < chunks.count(); ++i) release(chunks.data(i));
        return !chunks.ends_file;
    });
}

/// Every job starts here, before it asks for its secret.
InputFile open_input(const Job& job, const std::stop_token& stop) {
    if (!job.keeps_core_dumps) platform::forbid_core_dumps();
    require_device(job.execution.device);
    InputFile input(job.input, stop);
    refuse_shared_files(job);
    return input;
}

}  // namespace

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
    if (suite->weak && !options.allow_weak) {
        const security::Estimate estimate = security::estimate(options.parameters);
        throw WeakParameters(
            fmt::format("QUAD({}) is weak: it has at most {:.1f} bits of security, not 128", name, estimate.bits));
    }
}

void encrypt(const Job& job, const EncryptOptions& options, const std::stop_token& stop) {
    require_writable(options);
    const crypto::StackWiper wiper;
    InputFile input = open_input(job, stop);
    OutputFile output(job.output, {.replace = job.replace, .is_private = false}, stop);

    const Secret secret = job.secret(std::nullopt);
    Header header{secret.kind, options.parameters};
    if (secret.kind == SecretKind::passphrase) header.cost = options.cost;
    crypto::fill_random(header.salt);
    Keys keys = derive_keys(header, secret, stop);
    std::ranges::copy(keys.header_tag, header.tag.begin());
    ChunkCipher cipher(header.parameters, std::move(keys), job.execution, input.name(), stop, job.notify);

    output.write(serialise(header));
    for_each_piece(job, input, chunk_size, cipher, [&](std::span<std::uint8_t> buffer, std::uint64_t index) {
        const Chunks chunks = read_plaintext(input, buffer, index);
        cipher.seal(chunks);
        output.write(chunks.bytes);
        return !chunks.ends_file;
    });
    if (input.has_changed() && job.notify)
        job.notify(input.name() + " changed while it was read, so the result may mix two versions");
    output.commit();
}

void decrypt(const Job& job, const std::stop_token& stop) {
    const crypto::StackWiper wiper;
    InputFile input = open_input(job, stop);
    const Header header = read_header(input);
    OutputFile output(job.output, {.replace = job.replace}, stop);
    read_chunks(job, input, header, [&](Bytes plaintext) { output.write(plaintext); }, stop);
    output.commit();
}

std::uint64_t verify(const Job& job, const std::stop_token& stop) {
    const crypto::StackWiper wiper;
    InputFile input = open_input(job, stop);
    std::uint64_t size = 0;
    read_chunks(job, input, read_header(input), [&](Bytes plaintext) { size += plaintext.size(); }, stop);
    return size;
}

}  // namespace quadlab::files
