// The keystream of consecutive chunks of a file. Chunk i uses the stream with IV i, so a pad fills a method's lanes.
#pragma once

#include "engine/platform/workers.hpp"
#include "engine/quad/cipher.hpp"
#include "engine/quad/output_memory.hpp"

namespace quadlab::files {

inline constexpr std::size_t chunk_size = 16384;
inline constexpr std::size_t tag_size = std::tuple_size_v<crypto::Tag>;
inline constexpr std::size_t stored_chunk_size = chunk_size + tag_size;

/// What a GPU's second run needs. One thread would compare for several times as long as a large card computes.
struct SecondRun {
    OutputMemory memory;
    Workers comparers;
};

struct Pad {
    std::uint64_t first_index = 0;
    std::size_t streams = 0;
    /// Each step gives a block. Blocks are never cut, so that every step can be checked.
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

    /// The same, but it throws WrongOutput unless every step holds. The checker takes the IVs' steps and a CPU's. A GPU
    /// computes its streams a second time, in other lanes.
    void fill_checked(Cipher& cipher, Bytes key, StepChecker& checker, SecondRun& second, const std::stop_token& stop,
                      const Stepper::Advance& advance);

    /// Throws WrongOutput unless the sample's one stream is the same here.
    void compare(const Pad& sample) const;

private:
    std::size_t block_stride() const { return round_up(block_bytes, sizeof(Word)); }
    Batch batch_from(const Shape& shape, SecretVector<Word>& states);
    Bytes row(std::uint64_t index) const;
};

/// The bytes that a step gives. Every suite's step gives whole bytes, and at least 16.
constexpr std::size_t block_size(const Parameters& parameters) { return parameters.shape().output_bits() / 8; }

}  // namespace quadlab::files
