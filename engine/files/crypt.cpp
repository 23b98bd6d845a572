#include "engine/files/crypt.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/files/chunk_stream.hpp"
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

ChunkStream::Options stream_options(const Job& job, Direction direction, const std::stop_token& stop) {
    return {direction, job.execution, job.notify, job.progress, stop};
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

ChunkStream plaintext_of(const Job& job, InputFile& input, const Header& header, const std::stop_token& stop) {
    return {input, header.parameters, unlock(header, job.secret(header.secret), input.name(), stop),
            stream_options(job, Direction::decrypt, stop)};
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
    ChunkStream chunks(input, header.parameters, std::move(keys), stream_options(job, Direction::encrypt, stop));

    output.write(serialise(header));
    while (const std::optional<Bytes> piece = chunks.next()) output.write(*piece);
    if (input.has_changed() && job.notify)
        job.notify(input.name() + " changed while it was read, so the result may mix two versions");
    output.commit();
}

void decrypt(const Job& job, const std::stop_token& stop) {
    const crypto::StackWiper wiper;
    InputFile input = open_input(job, stop);
    const Header header = read_header(input);
    OutputFile output(job.output, {.replace = job.replace}, stop);
    ChunkStream plaintext = plaintext_of(job, input, header, stop);
    while (const std::optional<Bytes> piece = plaintext.next()) output.write(*piece);
    output.commit();
}

std::uint64_t verify(const Job& job, const std::stop_token& stop) {
    const crypto::StackWiper wiper;
    InputFile input = open_input(job, stop);
    std::uint64_t size = 0;
    ChunkStream plaintext = plaintext_of(job, input, read_header(input), stop);
    while (const std::optional<Bytes> piece = plaintext.next()) size += piece->size();
    return size;
}

}  // namespace quadlab::files
