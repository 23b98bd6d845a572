// Encrypting and decrypting whole files, streaming. The output gets its name only on success.
#pragma once

#include <functional>

#include "engine/files/header.hpp"
#include "engine/methods/placement.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::files {

inline constexpr std::string_view suffix = ".quad";

enum class Direction : std::uint8_t { encrypt, decrypt };

/// Adds the suffix or takes it off; empty if there is none to take off. Standard input gives standard output.
std::optional<std::filesystem::path> default_output(const std::filesystem::path& input, Direction direction);

/// Weak parameters were asked for without a confirmation. The message holds their estimate.
class WeakParameters : public UsageError {
public:
    using UsageError::UsageError;
};

/// In bytes of input. The first report comes once the key is ready.
struct Progress {
    std::uint64_t done = 0;
    std::optional<std::uint64_t> total;
    double seconds = 0;

    std::optional<double> bytes_per_second() const;
    std::optional<double> seconds_left() const;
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

}  // namespace quadlab::files
