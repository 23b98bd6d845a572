// Encrypting and authenticating a batch of chunks. Chunk i uses the stream with IV i, so a batch fills lanes and cores.
#pragma once

#include "engine/files/header.hpp"
#include "engine/quad/cipher.hpp"

namespace quadlab::files {

inline constexpr std::size_t chunk_size = 16384;
inline constexpr std::size_t tag_size = std::tuple_size_v<crypto::Tag>;
inline constexpr std::size_t stored_chunk_size = chunk_size + tag_size;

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
};

/// A tag covers the plaintext, so it cannot show a writer its own faulty keystream. Throws WrongOutput if a block of
/// `block_size` bytes is all zero, or repeats the block before it or the same block of the stream before.
void check_keystream_blocks(Bytes keystream, std::size_t streams, std::size_t block_size);

class ChunkCipher {
public:
    /// A method that the execution names must be constant time. `file` names the input in messages.
    ChunkCipher(const Parameters& parameters, Keys keys, Execution execution, std::string file, std::stop_token stop);

    /// The chunks to handle at once, in a file of about `total` chunks.
    std::size_t batch_size(std::optional<std::uint64_t> total) const;

    /// Plaintext to ciphertext in place, and fills in the tags.
    void seal(const Chunks& chunks);

    /// Ciphertext to plaintext in place. Throws a Refusal unless every chunk is authentic.
    void open(const Chunks& chunks);

private:
    /// The keystream of consecutive chunks, and who computed it.
    struct Pad {
        SecretBytes bytes;
        std::size_t each = 0;
        const Method* method = nullptr;

        Bytes stream(std::size_t i) const { return Bytes(bytes).subspan(i * each, each); }
    };

    Pad compute_pad(std::uint64_t first_index, std::size_t streams, std::size_t each, const Placement& placement);
    Pad pad_for(const Chunks& chunks);
    Pad second_opinion(const Pad& pad, std::uint64_t index);
    crypto::Tag tag_of(const Chunks& chunks, std::size_t i, bool last) const;

    Parameters parameters_;
    Keys keys_;
    Execution execution_;
    std::string file_;
    std::stop_token stop_;
    Cipher cipher_;
};

}  // namespace quadlab::files
