// The keystream of consecutive chunks of a file. Chunk i uses the stream with IV i, so a pad fills a method's lanes.
#pragma once

#include "engine/quad/cipher.hpp"
#include "engine/quad/output_memory.hpp"

namespace quadlab::files {

inline constexpr std::size_t chunk_size = 16384;

struct Pad {
    std::uint64_t first_index = 0;
    std::size_t streams = 0;
    /// Each step gives a block. Blocks are never cut, so that even a one-byte file's keystream can be checked.
    std::size_t steps = 0;
    std::size_t block_bytes = 0;
    Placement placement;
    /// A row of blocks for each stream. Each block is padded to whole words, as the methods leave it.
    OutputMemory words;

    std::uint64_t end_index() const { return first_index + streams; }

    /// Writes the data XOR the start of that chunk's stream. The data and the sum must not overlap.
    void add_to(std::uint64_t index, Bytes data, std::span<std::uint8_t> sum) const;

    /// Computes the streams. It reuses the memory that `words` holds.
    void fill(Cipher& cipher, Bytes key, const std::stop_token& stop, const Stepper::Advance& advance = {});

    /// Throws WrongOutput if a block's first 16 bytes are all zero, or repeat those of the block before it or of the
    /// same block of the stream before.
    void check_blocks() const;

    /// Throws WrongOutput unless the sample's one stream is the same here.
    void compare(const Pad& sample) const;

private:
    std::size_t block_stride() const { return round_up(block_bytes, sizeof(Word)); }
    Bytes row(std::uint64_t index) const;
};

/// The bytes that a step gives. Every suite's step gives whole bytes, and at least 16.
constexpr std::size_t block_size(const Parameters& parameters) { return parameters.shape().output_bits() / 8; }

}  // namespace quadlab::files
