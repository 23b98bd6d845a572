// The chunks of a file on their way through the cipher, in either direction.
#pragma once

#include <bitset>

#include "engine/files/chunk_cipher.hpp"
#include "engine/files/header.hpp"
#include "engine/files/pad_source.hpp"
#include "engine/files/progress.hpp"

namespace quadlab::files {

/// The threads that a job has for tagging, and later for reading its files again.
std::size_t helper_threads(const Execution& execution);

/// The caller's thread reads the input in slices. Other threads compute the pads, and tag and encipher the slices.
class ChunkStream {
public:
    struct Options {
        Direction direction = Direction::encrypt;
        /// A method that it names must be constant time.
        Execution execution;
        /// The two callbacks run on the caller's thread.
        Notify notify;
        std::function<void(const Progress&)> progress;
        std::stop_token stop;
        /// The index of the chunk at which the input stands.
        std::uint64_t first_index = 0;
        /// If it is set, the input is whole chunks from the middle of a file. A chunk that fails is then given as
        /// zeros, after this call with its index.
        std::function<void(std::uint64_t)> on_damage;
    };

    /// The input must outlive the stream.
    ChunkStream(platform::Reader& input, const Parameters& parameters, Keys keys, Options options);

    /// The next piece of the output, valid until the next call; empty after the last. When decrypting, it is authentic,
    /// and the first fault of the file throws a Refusal.
    std::optional<Bytes> next();
    /// Calls take(piece, is_last) for all that next() would give, in order, and on another thread if there are enough.
    /// Every piece before a fault is taken.
    void drain(const std::function<void(Bytes, bool)>& take);

private:
    using Activity = ProgressMeter::Activity;

    /// Few enough for a slice to stay in a core's cache.
    static constexpr std::size_t slice_chunks = 16;

    /// Consecutive chunks. Only the file's last may be short.
    struct Slice {
        std::uint64_t first_index = 0;
        std::size_t count = 0;
        bool ends_file = false;
        /// After these chunks, the input ends in a place where no file can.
        bool is_cut = false;
        SecretBytes input, output;
        std::array<const Pad*, slice_chunks> pads{};
        std::bitset<slice_chunks> failed;
        std::future<void> done;

        ChunkPlace place(std::size_t i) const { return {first_index + i, ends_file && i + 1 == count}; }
    };

    bool encrypts() const { return options_.direction == Direction::encrypt; }
    std::size_t input_chunk_size() const { return encrypts() ? chunk_size : stored_chunk_size; }
    std::size_t output_chunk_size() const { return encrypts() ? stored_chunk_size : chunk_size; }

    void read_slice();
    void start(Slice& slice);
    /// Returns whether the chunk is authentic.
    bool convert(Slice& slice, std::size_t i, ChunkPlace place, const Pad& pad) const;
    void finish(Slice& slice);
    void mend_or_refuse(Slice& slice, std::size_t i);
    void report(Activity activity);

    platform::Reader& input_;
    Options options_;
    ChunkCipher cipher_;
    std::optional<std::uint64_t> size_;
    ProgressMeter meter_;
    PadSource pads_;
    Extent extent_;
    bool has_ended_ = false;
    /// In bytes of the input.
    std::uint64_t finished_bytes_;

    /// The slices that have been read, of which the first `started_` are being converted.
    std::list<Slice> slices_;
    std::size_t started_ = 0;
    /// The first is the one that the caller holds.
    std::list<Slice> used_;
    std::size_t max_started_;
    /// Last, so that the threads end before what they use.
    Workers workers_;
};

}  // namespace quadlab::files
