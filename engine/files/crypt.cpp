#include "engine/files/crypt.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/files/chunk_stream.hpp"
#include "engine/files/packer.hpp"
#include "engine/files/rereading.hpp"
#include "engine/files/strength.hpp"
#include "engine/files/verify.hpp"
#include "engine/platform/core_dumps.hpp"
#include "engine/platform/identity.hpp"
#include "engine/platform/output_file.hpp"
#include "engine/security/estimate.hpp"

namespace quadlab::files {
namespace {

using platform::OutputFile;

/// An output that is read back before it gets its name.
class CheckedOutput {
public:
    explicit CheckedOutput(OutputFile& file) : file_(file) {}

    void write(Bytes bytes) {
        file_.write(bytes);
        fingerprint_.add(bytes);
        size_ += bytes.size();
    }

    /// Returns the fingerprint of the file; empty for a stream.
    std::optional<std::uint64_t> commit(const Job& job) {
        const std::uint64_t written = fingerprint_.take();
        ProgressMeter meter(job.progress, size_);
        const auto count = [&](std::size_t bytes) { meter.count_reread(bytes, Progress::Stage::reading_back); };
        const ReadAt read = std::bind_front(&OutputFile::read_back, &file_);
        const bool is_file = file_.turn_to_reading();
        if (is_file && reread(read, size_ + 1, helper_threads(job.execution), count).fingerprint != written) {
            throw Error(platform::quoted(job.output) +
                        " was not saved: its drive gave back other bytes than were written, so the drive or this "
                        "computer is faulty");
        }
        file_.commit();
        return is_file ? std::optional(written) : std::nullopt;
    }

private:
    OutputFile& file_;
    Fingerprint fingerprint_;
    std::uint64_t size_ = 0;
};

/// Writes all but the last tag, and returns that.
crypto::Tag write_chunks(ChunkStream chunks, const Header& header, CheckedOutput& output) {
    crypto::Tag last{};
    output.write(serialise(header));
    chunks.drain([&](Bytes piece, bool is_last) {
        output.write(piece.first(piece.size() - (is_last ? tag_size : 0)));
        std::ranges::copy(piece.last(tag_size), last.begin());
    });
    return last;
}

/// `header` has its parameters and its content. Without its last tag a file is refused, so that tag waits for
/// `confirm`, even in a pipe. That call returns the input's stamp, if all of the input is in the result.
Sealed seal(const Job& job, Header header, platform::Reader& input, OutputFile& output,
            const std::function<std::optional<std::uint64_t>()>& confirm, const std::stop_token& stop) {
    if (output.is_terminal()) refuse_terminal("encrypted data");
    const std::uint64_t size = input.size().value_or(0);
    const std::uint64_t chunk_count = std::max<std::uint64_t>(1, divide_up(size, chunk_size));
    require_room(job, output, header_size + size + chunk_count * (stored_chunk_size - chunk_size));

    const Secret secret = without_line_end(job.secret(std::nullopt));
    if (secret.bytes.empty()) throw UsageError("the passphrase is empty");
    if (const std::optional<std::string> words = weakness(secret); words && !secret.allow_weak)
        throw WeakPassphrase(*words);
    header.secret = secret.kind;
    if (secret.kind == SecretKind::key) header.cost = {0, 0};
    crypto::fill_random(header.salt);
    Keys keys = derive_keys(header, secret, stop);
    std::ranges::copy(keys.header_tag, header.tag.begin());
    CheckedOutput checked(output);
    const crypto::Tag last = write_chunks({input,
                                           header.parameters,
                                           std::move(keys),
                                           {Direction::encrypt, job.execution, job.notify, job.progress, stop}},
                                          header, checked);
    const std::optional<std::uint64_t> original = confirm();
    checked.write(last);
    const std::optional<std::uint64_t> result = checked.commit(job);
    return {secret.kind, secret_bits(secret),
            original && result ? std::optional(joint_stamp(*result, *original)) : std::nullopt};
}

Sealed seal_file(const Job& job, const EncryptOptions& options, const std::stop_token& stop) {
    SteadyFile input(job.input, stop);
    OutputFile output(job.output, {.replace = job.replace, .is_private = false}, stop);
    const auto confirm = [&] {
        if (const std::optional<std::string_view> change = input.change(job.progress, helper_threads(job.execution))) {
            throw Error(fmt::format("{} changed while it was read: it {}. Try again when no program is writing to it",
                                    input.name(), *change));
        }
        return input.size() ? std::optional(input.stamp()) : std::nullopt;
    };
    return seal(job, {.parameters = options.parameters, .cost = options.cost}, input, output, confirm, stop);
}

Sealed seal_folder(const Job& job, const EncryptOptions& options, const std::stop_token& stop) {
    const InputTree folder(job.input, job.bundle, stop);
    OutputFile output(job.output, {.replace = job.replace, .is_private = false}, stop);
    // A shell may have made an empty file in the folder to hold the output. Any other file there belongs to the input.
    const std::optional<platform::FileId> own_file = output.empty_file_id();
    const std::optional<platform::FileId> replaced = platform::id_of_output(job.output);
    const std::optional<platform::FileId> secret = platform::id_of_input(job.secret_file);
    const auto admit = [&](const Entry& entry) {
        if (entry.id == replaced) {
            throw UsageError(
                fmt::format("the output is {}, a part of the input: choose another name", folder.name_of(entry.path)));
        }
        if (entry.id == secret) {
            throw UsageError(folder.name_of(entry.path) +
                             " holds the secret, which would be locked inside the result: move it out of the folder");
        }
    };
    Packer archive({folder.reopened(), job.exclusions, own_file}, admit, job.notify);
    const Header header{.parameters = options.parameters, .cost = options.cost, .content = Content::folder};
    const auto confirm = [&] {
        const std::uint64_t stamp = archive.require_unchanged(job.progress);
        return archive.left_out().entries == 0 && archive.specials().empty() ? std::optional(stamp) : std::nullopt;
    };
    Sealed sealed = seal(job, header, archive, output, confirm, stop);
    mention_what_must_stay(job, job.output, folder.paths());
    sealed.left_out = archive.left_out();
    sealed.specials = archive.specials();
    return sealed;
}

}  // namespace

std::optional<std::string> weakness(const Parameters& parameters, Layers layers) {
    const auto* const suite = std::ranges::find(suites, parameters, &Suite::parameters);
    if (suite == suites.end() || !suite->weak) return std::nullopt;
    return fmt::format("QUAD({}) is weak: it has at most {:.1f} bits of security, not 128{}", to_string(parameters),
                       security::estimate(parameters).bits,
                       layers == Layers::two ? ", so the file relies on ChaCha20-Poly1305" : "");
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

Sealed encrypt(const Job& job, const EncryptOptions& options, const std::stop_token& stop) {
    require_writable(options);
    const platform::NoCoreDumps no_dumps;
    const crypto::StackWiper wiper;
    require_fit_for_bundle(job.bundle);
    prepare(job);
    return (!job.bundle.empty() || platform::is_folder(job.input) ? seal_folder : seal_file)(job, options, stop);
}

std::uint64_t rehearse(Job job, Direction direction, const std::stop_token& stop) {
    struct Passed : std::exception {};
    std::uint64_t size = 0;
    job.sized = [&](std::uint64_t bytes) {
        size = bytes;
        throw Passed();
    };
    try {
        direction == Direction::encrypt ? void(encrypt(job, {}, stop)) : void(decrypt(job, stop));
    } catch (const Passed&) {
        return size;
    }
    throw std::logic_error("a rehearsal ran to its end");
}

}  // namespace quadlab::files
