// Encrypting and decrypting whole files and folders, streaming. The output gets its name only on success.
#pragma once

#include <functional>

#include "engine/files/header.hpp"
#include "engine/files/names.hpp"
#include "engine/files/progress.hpp"
#include "engine/quad/race.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::files {

/// Weak parameters were asked for without a confirmation. The message holds their estimate.
class WeakParameters : public UsageError {
public:
    using UsageError::UsageError;
};

struct Job {
    /// Either may be platform::standard_stream. The input to encrypt may be a folder.
    std::filesystem::path input;
    std::filesystem::path output;
    /// The file or folder that `verify` compares the plaintext with, if there is one.
    std::filesystem::path original;
    /// Allows replacing an existing file, though never the input or the secret's file, and never by a folder.
    bool replace = false;
    /// The key or passphrase file, if there is one.
    std::filesystem::path secret_file;
    /// Told about how many bytes the output will have, before the secret is asked for. 0 for an input of unknown size.
    std::function<void(std::uint64_t)> sized;
    /// Called once, after all that can be checked without it. It gets the file's kind of secret when decrypting.
    std::function<Secret(std::optional<SecretKind>)> secret;
    Execution execution;
    std::function<void(const Progress&)> progress;
    Notify notify;
    /// Otherwise the job turns them off for the rest of the process's life.
    bool keeps_core_dumps = false;
};

struct EncryptOptions {
    Parameters parameters = suites.front().parameters;
    bool allow_weak = false;
    Argon2Cost cost;
};

/// What an encrypted file turned out to hold.
struct Opened {
    Content content = Content::file;
    /// The size of the plaintext, or of all the files of a folder that was unpacked.
    std::uint64_t bytes = 0;
    Parameters parameters;
};

/// Says how weak a listed suite is; empty unless it is.
std::optional<std::string> weakness(const Parameters& parameters);

/// Throws a UsageError if files may not have these parameters, or WeakParameters.
void require_writable(const EncryptOptions& options);

/// Encryption fails if an input shrinks or is rewritten while it is read.
void encrypt(const Job& job, const EncryptOptions& options, const std::stop_token& stop = {});

/// Throws a Refusal if the file is at fault. No byte is written before it is authenticated. A folder is unpacked,
/// unless the output is a stream, which gets its archive. A terminal gets text only.
Opened decrypt(const Job& job, const std::stop_token& stop = {});

/// Makes every check of `encrypt` or `decrypt` that needs no secret, and leaves nothing. Returns about how many bytes
/// the output would have. The input is opened, so it must not be a pipe.
std::uint64_t rehearse(Job job, Direction direction, const std::stop_token& stop = {});

/// The checks of `decrypt` with no output. Throws a Mismatch if the job's original differs from the plaintext.
Opened verify(const Job& job, const std::stop_token& stop = {});

}  // namespace quadlab::files
