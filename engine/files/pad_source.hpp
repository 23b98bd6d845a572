// A file's pads, computed ahead on other threads, by methods and devices that are not taken on trust.
#pragma once

#include <list>

#include "engine/files/names.hpp"
#include "engine/files/pad.hpp"
#include "engine/platform/workers.hpp"

namespace quadlab::files {

/// What is known of a file's length, in chunks.
struct Extent {
    /// The chunks that have been read.
    std::uint64_t read = 0;
    /// The bytes of the file's last chunk, once that is among them.
    std::optional<std::size_t> last_bytes;
    /// What the file's size promises. A wrong number only costs time.
    std::optional<std::uint64_t> expected;

    /// Empty if it is unknown.
    std::optional<std::uint64_t> end() const {
        if (last_bytes) return read;
        return expected > read ? expected : std::nullopt;
    }
};

/// Keystream does not depend on the data, so every thread computes a pad of its own while the caller uses earlier ones.
///
/// A tag shows a reader that its keystream is faulty, but not a writer. When encrypting, every step is therefore
/// checked, and the CPU also recomputes one random chunk of each of a GPU's pads. A GPU that fails or disagrees is
/// dropped for the rest of the file, with a notice. A fault of the CPU throws WrongOutput.
class PadSource {
public:
    /// The listeners are called on the caller's thread.
    struct Listeners {
        Notify notify;
        /// Called many times a second while the caller waits for a pad.
        std::function<void()> waiting;
    };

    /// A method that the execution names must be constant time.
    PadSource(Direction direction, const Parameters& parameters, SecretBytes key, Execution execution,
              Listeners listeners, std::stop_token stop);
    ~PadSource() { abandon_from(0); }

    /// The pad of a chunk that has been read. Chunks are asked for in order. The pad lasts until it is released.
    const Pad& pad_of(std::uint64_t index, const Extent& extent);
    /// Whether pad_of() would return without a wait.
    bool has_ready(std::uint64_t index) const;
    /// The chunks before this one are done with.
    void release_before(std::uint64_t index, const Extent& extent);

    /// One chunk of a pad, by another method on the CPU.
    Pad second_opinion(const Pad& pad, std::uint64_t index);
    /// That chunk of the pad has proved wrong.
    void distrust(const Pad& pad, std::uint64_t index);

    /// The chunks' worth of keystream so far, with the parts of those that are under way.
    double chunks_computed() const;
    /// The id of the method behind the latest pad that was asked for; empty while no keystream has been begun.
    std::string_view method() const { return method_; }

private:
    /// A pad, and its making.
    struct Order {
        Pad pad;
        /// It has no streams unless a GPU encrypts.
        Pad sample;
        std::stop_source source;
        std::optional<std::stop_callback<std::function<void()>>> forward;
        /// The pad's task and the sample's.
        std::vector<std::future<void>> tasks;
        /// Summed over the streams.
        std::atomic<std::size_t> steps_done = 0;

        bool is_ready(std::chrono::milliseconds wait = {}) const;
    };

    /// Pads that share a choice of method: enough of them to keep every thread busy.
    struct Round {
        std::uint64_t end_index = 0;
        Placement placement;
        std::size_t pad_streams = 0;
        std::size_t bytes = 0;
        /// The most chunks that all pads may hold meanwhile.
        std::size_t room = 0;
    };

    Round plan_round(const Extent& extent);
    void order_ahead(const Extent& extent);
    void place_order(std::size_t streams);
    void serve_next(const Extent& extent);
    void wait_for(const Order& order) const;
    void abandon_from(std::uint64_t index);
    Pad blank_sample(const Pad& pad, std::uint64_t index) const;
    bool uses_gpu() const;
    void drop_gpu(std::string_view reason);
    Task one_stream() const { return {WorkloadKind::quad, sampler_.parameters().field, 1}; }

    Direction direction_;
    SecretBytes key_;
    Execution execution_;
    Listeners listeners_;
    std::stop_token stop_;
    Cipher cipher_;
    /// For samples. It has tables of its own, so that a damaged table cannot agree with itself.
    Cipher sampler_;
    StepChecker checker_;
    /// A GPU takes one pad at a time.
    std::mutex gpu_;
    SecondRun second_run_;
    bool cpu_distrusted_ = false;
    std::string_view method_;

    /// The chunks before these have been served, and ordered. Both start at the first chunk that is asked for.
    std::uint64_t served_index_ = 0;
    std::uint64_t ordered_index_ = 0;
    Round round_;
    std::deque<Pad> served_;
    std::list<Order> orders_;
    std::vector<OutputMemory> spare_memory_;
    /// Last, so that the threads end before what they use.
    Workers workers_;
};

}  // namespace quadlab::files
