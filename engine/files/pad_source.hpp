// The keystream of a file's chunks, from methods and devices that are not taken on trust.
#pragma once

#include "engine/files/progress.hpp"
#include "engine/quad/cipher.hpp"

namespace quadlab::files {

/// The keystream of consecutive chunks, and who computed it.
struct Pad {
    std::uint64_t first_index = 0;
    std::size_t each = 0;
    const Method* method = nullptr;
    SecretBytes bytes;

    std::size_t streams() const { return bytes.size() / each; }
    Bytes stream(std::size_t i) const { return Bytes(bytes).subspan(i * each, each); }
};

/// Throws WrongOutput if a block of `block_size` bytes is all zero, or repeats the block before it or the same block
/// of the stream before.
void check_keystream_blocks(Bytes keystream, std::size_t streams, std::size_t block_size);

/// A GPU that fails or disagrees with the CPU is dropped for the rest of the file, with a notice.
class PadSource {
public:
    /// A method that the execution names must be constant time.
    PadSource(const Parameters& parameters, SecretBytes key, Execution execution, Notify notify, std::stop_token stop);

    /// The chunks to handle at once, in a file of about `total` chunks.
    std::size_t batch_size(std::optional<std::uint64_t> total) const;

    /// At least `bytes` for each chunk. The tags will show whether they are right.
    Pad for_reading(std::uint64_t first_index, std::size_t chunks, std::size_t bytes);

    /// A tag covers the plaintext, so it cannot show a writer its own faulty keystream. This checks every block, and
    /// recomputes one random chunk. Throws WrongOutput if the CPU is at fault.
    Pad for_writing(std::uint64_t first_index, std::size_t chunks, std::size_t bytes);

    /// Stream i of a pad again, by another method on the CPU.
    Pad second_opinion(const Pad& pad, std::size_t i);

    /// Stream i of a pad has proved wrong. Returns whether its device was dropped, so that asking again will help.
    bool distrust(const Pad& pad, std::size_t i);

private:
    Pad compute(Cipher& cipher, const Placement& placement, std::uint64_t first_index, std::size_t chunks,
                std::size_t bytes) const;
    void check(const Pad& pad);
    Pad with_fallback(std::size_t chunks, const std::function<Pad(const Placement&)>& attempt);
    void drop_gpu(std::string_view reason);
    std::size_t block_size() const { return cipher_.parameters().shape().output_bits() / 8; }
    Task task(std::size_t chunks) const { return {WorkloadKind::quad, cipher_.parameters().field, chunks}; }

    SecretBytes key_;
    Execution execution_;
    Notify notify_;
    std::stop_token stop_;
    Cipher cipher_;
    /// It has tables of its own, so that a damaged table cannot agree with itself.
    Cipher checker_;
    bool cpu_distrusted_ = false;
};

}  // namespace quadlab::files
