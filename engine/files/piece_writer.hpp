// A thread that writes a job's output, some pieces behind the thread that reads its input.
#pragma once

#include <array>

#include "engine/platform/workers.hpp"
#include "engine/text/bytes.hpp"

namespace quadlab::files {

/// After a write has thrown, no later piece is written, and a later call throws the same.
class PieceWriter {
public:
    using Write = std::function<void(Bytes piece, bool is_last)>;

    explicit PieceWriter(Write write) : write_(std::move(write)) {}

    /// Takes the piece, and leaves the memory of an earlier one in its place.
    void hand_over(SecretBytes& piece, bool is_last) {
        Slot& slot = slots_.at(handed_++ % slots_.size());
        if (slot.done.valid()) slot.done.get();
        std::swap(slot.piece, piece);
        slot.done = thread_.submit([this, &slot, is_last] {
            if (std::exchange(is_broken_, true)) return;
            write_(slot.piece, is_last);
            is_broken_ = false;
        });
    }

    /// Waits until every piece is written.
    void finish() {
        for (Slot& slot : slots_) {
            if (slot.done.valid()) slot.done.get();
        }
    }

private:
    struct Slot {
        SecretBytes piece;
        std::future<void> done;
    };

    Write write_;
    std::array<Slot, 8> slots_;
    std::size_t handed_ = 0;
    /// Only the writing thread uses it.
    bool is_broken_ = false;
    /// Last, so that it ends before what it uses.
    Workers thread_{1};
};

}  // namespace quadlab::files
