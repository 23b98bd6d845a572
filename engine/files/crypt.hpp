// Encrypting and decrypting whole files, streaming. The output gets its name only on success.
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
    /// Either may be platform::standard_stream.
    std::filesystem::path input;
    std::filesystem::path output;
    /// Allows replacing an existing output, though never the input or the secret's file.
    bool replace = false;
    /// The key or passphrase file, if there is one.
    std::filesystem::path secret_file;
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

/// Throws a UsageError if files may not have these parameters, or WeakParameters.
void require_writable(const EncryptOptions& options);

void encrypt(const Job& job, const EncryptOptions& options, const std::stop_token& stop = {});

/// Throws a Refusal if the file is at fault. No byte is written before it is authenticated.
void decrypt(const Job& job, const std::stop_token& stop = {});

/// The same checks with no output. Returns the size of the plaintext.
std::uint64_t verify(const Job& job, const std::stop_token& stop = {});

}  // namespace quadlab::files
