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

/// Writes a fresh key, readable by the user alone. It never replaces a file.
void write_key_file(const std::filesystem::path& path, const std::stop_token& stop = {});

/// 125 random bits, in groups of letters and digits that are hard to confuse.
SecretBytes generate_passphrase();

/// A rough guess at the bits that guessing a passphrase takes. It knows no dictionary.
double passphrase_bits(Bytes utf8);

}  // namespace quadlab::files
