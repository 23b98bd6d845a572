// Working memory that an evaluator keeps between calls.
#pragma once

#include <mutex>
#include <optional>
#include <vector>

namespace quadlab::cpu {

/// A megabyte from the system for every call would cost page faults, and make the threads wait for each other.
template <class Scratch>
class ScratchPool {
public:
    /// Calls work() with a spare scratch, or with a new one from make().
    template <class Make, class Work>
    void lend(const Make& make, const Work& work) {
        std::optional<Scratch> scratch = take();
        if (!scratch) scratch = make();
        work(*scratch);
        const std::scoped_lock lock(mutex_);
        spares_.push_back(std::move(*scratch));
    }

private:
    std::optional<Scratch> take() {
        const std::scoped_lock lock(mutex_);
        if (spares_.empty()) return std::nullopt;
        std::optional<Scratch> scratch = std::move(spares_.back());
        spares_.pop_back();
        return scratch;
    }

    std::mutex mutex_;
    std::vector<Scratch> spares_;
};

}  // namespace quadlab::cpu
