// Encrypting and authenticating one chunk, given its keystream.
#pragma once

#include "engine/files/pad.hpp"

namespace quadlab::files {

inline constexpr std::size_t tag_size = std::tuple_size_v<crypto::Tag>;
inline constexpr std::size_t stored_chunk_size = chunk_size + tag_size;

/// What that many bytes of chunks hold; empty if no file has that length. Only an empty file has an empty chunk.
constexpr std::optional<std::uint64_t> plaintext_size(std::uint64_t stored_bytes) {
    const std::uint64_t chunks = divide_up(stored_bytes, stored_chunk_size);
    if (stored_bytes == tag_size) return 0;
    if (chunks == 0 || stored_bytes - (chunks - 1) * stored_chunk_size <= tag_size) return std::nullopt;
    return stored_bytes - chunks * tag_size;
}

struct ChunkPlace {
    std::uint64_t index = 0;
    bool is_last = false;
};

/// A stored chunk is its ciphertext, followed by the tag of its plaintext. Any thread may use the cipher.
class ChunkCipher {
public:
    explicit ChunkCipher(SecretBytes tag_key) : tag_key_(std::move(tag_key)) {}

    void seal(ChunkPlace place, Bytes plaintext, const Pad& pad, std::span<std::uint8_t> stored) const;

    /// Returns whether the tag holds. If not, the plaintext must not be used.
    bool open(ChunkPlace place, Bytes stored, const Pad& pad, std::span<std::uint8_t> plaintext) const;

private:
    crypto::Tag tag_of(ChunkPlace place, Bytes plaintext) const;

    SecretBytes tag_key_;
};

}  // namespace quadlab::files
