// The keystream of a file's chunks, computed a batch ahead, by methods and devices that are not taken on trust.
#pragma once

#include <future>

#include "engine/quad/cipher.hpp"

namespace quadlab::files {

inline constexpr std::size_t chunk_size = 16384;

/// The keystream of consecutive chunks, and who computes it.
struct Pad {
    std::uint64_t first_index = 0;
    std::size_t streams = 0;
    std::size_t each = 0;
    Placement placement;
    SecretBytes bytes;

    std::uint64_t end_index() const { return first_index + streams; }
    Bytes stream(std::uint64_t index) const { return Bytes(bytes).subspan((index - first_index) * each, each); }
};

/// A chunk that has been read, and those after it that have been read too.
struct Need {
    std::uint64_t index = 0;
    std::size_t bytes = 0;
    std::size_t chunks_in_hand = 1;
    bool ends_file = false;
};

/// Throws WrongOutput if a block of `block_size` bytes is all zero, or repeats the block before it or the same block
/// of the stream before.
void check_keystream_blocks(Bytes keystream, std::size_t streams, std::size_t block_size);

/// Keystream does not depend on the data. So while the caller reads, authenticates and writes one batch, other threads
/// compute the next. A GPU that fails or disagrees with the CPU is dropped for the rest of the file, with a notice.
class PadSource {
public:
    /// A method that the execution names must be constant time. Notices come on the caller's thread.
    PadSource(const Parameters& parameters, SecretBytes key, Execution execution, Notify notify, std::stop_token stop);

    /// Says how many chunks the file seems to have. A wrong number only costs time. Returns how many to read at once.
    std::size_t expect(std::optional<std::uint64_t> chunks);

    /// A chunk's keystream, valid until the next call. The tag will show whether it is right.
    Bytes for_reading(const Need& need) { return serve(need, false); }

    /// A tag covers the plaintext, so it cannot show a writer its own faulty keystream. This checks every block, and
    /// recomputes one random chunk of each batch. Throws WrongOutput if the CPU is at fault.
    Bytes for_writing(const Need& need) { return serve(need, true); }

    /// The chunk served last, by another method on the CPU.
    Pad second_opinion() { return recompute(current_, next_index_ - 1); }

    /// The chunk served last has proved wrong.
    void distrust();

    /// The id of the method behind the chunk served last.
    std::string_view method() const { return current_.placement.method->id; }

private:
    /// A pad that another thread is filling. Destroying it stops that thread.
    struct Upcoming {
        Upcoming(Pad empty, const std::function<void(Pad&, const std::stop_token&)>& fill, const std::stop_token& stop);
        ~Upcoming() { source.request_stop(); }

        Pad pad;
        std::stop_source source;
        std::stop_callback<std::function<void()>> forward;
        std::future<void> done;
    };

    Bytes serve(const Need& need, bool checked);
    void advance(const Need& need, bool checked);
    void start(std::uint64_t index, const Need& need, SecretBytes spare);
    std::optional<std::uint64_t> end_of_file(const Need& need) const;
    Pad recompute(const Pad& pad, std::uint64_t index);
    void fill(Cipher& cipher, Pad& pad, const std::stop_token& stop) const;
    void drop_gpu(std::string_view reason);
    std::size_t max_batch() const;
    Task one_stream() const { return {WorkloadKind::quad, checker_.parameters().field, 1}; }
    std::size_t block_size() const { return cipher_.parameters().shape().output_bits() / 8; }

    SecretBytes key_;
    Execution execution_;
    Notify notify_;
    std::stop_token stop_;
    /// Only the other thread touches it while there is an `upcoming_`.
    Cipher cipher_;
    /// It has tables of its own, so that a damaged table cannot agree with itself.
    Cipher checker_;
    bool cpu_distrusted_ = false;

    std::optional<std::uint64_t> expected_chunks_;

    std::uint64_t next_index_ = 0;
    Pad current_;
    /// Last, so that it ends before what it uses.
    std::unique_ptr<Upcoming> upcoming_;
};

}  // namespace quadlab::files
