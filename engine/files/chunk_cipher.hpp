// Encrypting and authenticating a batch of chunks. Chunk i uses the stream with IV i, so a batch fills lanes and cores.
#pragma once

#include "engine/files/header.hpp"
#include "engine/files/pad_source.hpp"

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

/// Consecutive chunks as the file stores them, each one's data followed by its tag. Only the last may be short.
struct Chunks {
    std::span<std::uint8_t> bytes;
    std::uint64_t first_index = 0;
    bool ends_file = false;

    std::size_t count() const { return divide_up(bytes.size(), stored_chunk_size); }
    std::span<std::uint8_t> stored(std::size_t i) const {
        return bytes.subspan(i * stored_chunk_size, std::min(stored_chunk_size, bytes.size() - i * stored_chunk_size));
    }
    std::span<std::uint8_t> data(std::size_t i) const { return stored(i).first(stored(i).size() - tag_size); }
    std::span<std::uint8_t> tag(std::size_t i) const { return stored(i).last(tag_size); }
    bool is_last(std::size_t i) const { return ends_file && i + 1 == count(); }
    Need need(std::size_t i) const { return {first_index + i, data(i).size(), count() - i, ends_file}; }
};

class ChunkCipher {
public:
    /// A method that the execution names must be constant time. `file` names the input in messages.
    ChunkCipher(const Parameters& parameters, Keys keys, Execution execution, std::string file, std::stop_token stop,
                Notify notify = {});

    /// See PadSource.
    std::size_t expect(std::optional<std::uint64_t> chunks) { return pads_.expect(chunks); }
    std::string_view method() const { return pads_.method(); }

    /// Plaintext to ciphertext in place, and fills in the tags.
    void seal(const Chunks& chunks);

    /// Ciphertext to plaintext in place. Throws a Refusal unless every chunk is authentic.
    void open(const Chunks& chunks);

private:
    crypto::Tag tag_of(const Chunks& chunks, std::size_t i, bool last) const;
    /// Deciphers chunk i with that keystream if its tag then holds, and otherwise leaves it as it is.
    bool try_open(const Chunks& chunks, std::size_t i, Bytes keystream, bool last) const;
    [[noreturn]] void refuse(const Chunks& chunks, std::size_t i, Bytes keystream) const;

    SecretBytes tag_key_;
    std::string file_;
    PadSource pads_;
};

}  // namespace quadlab::files
