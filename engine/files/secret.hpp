// Passphrases and keys, and the files that hold them.
#pragma once

#include <filesystem>
#include <stop_token>

#include "engine/platform/crypto.hpp"

namespace quadlab::files {

/// The values are those of the file header.
enum class SecretKind : std::uint8_t { passphrase = 1, key = 2 };

struct Secret {
    SecretKind kind = SecretKind::key;
    /// The key's 32 bytes, or the passphrase in UTF-8 and Unicode NFC.
    SecretBytes bytes;
};

/// Throws a UsageError if the text is empty or not valid.
Secret passphrase_secret(Bytes utf8);

Secret read_passphrase_file(const std::filesystem::path& path, const std::stop_token& stop = {});
Secret read_key_file(const std::filesystem::path& path, const std::stop_token& stop = {});

/// Whether `read_key_file` accepts it. Only a regular file is looked into.
bool is_key_file(const std::filesystem::path& path);

/// Readable by the user alone. It never replaces a file.
void write_passphrase_file(const std::filesystem::path& path, Bytes passphrase);

/// Writes a fresh key, readable by the user alone. It never replaces a file.
void write_key_file(const std::filesystem::path& path, const std::stop_token& stop = {});

inline constexpr double generated_passphrase_bits = 125;

/// Random letters and digits that are hard to confuse, in groups.
SecretBytes generate_passphrase();

}  // namespace quadlab::files
