// Threads that share out many short loops. They stay awake between loops, since waking one takes as long as a loop.
#pragma once

#include <atomic>
#include <functional>
#include <thread>
#include <vector>

namespace quadlab::solve {

class Team {
public:
    using Work = std::function<void(std::size_t first, std::size_t end)>;

    /// The caller is one of the threads. The others start with the first loop that repays them.
    explicit Team(std::size_t threads) : threads_(threads) {}

    /// Cuts the range from 0 to `count` into parts, and returns when all are done. Throws Cancelled after a stop.
    /// `seconds` is a forecast for one thread. The work must not throw.
    void share_out(std::size_t count, double seconds, const std::stop_token& stop, const Work& work);

private:
    /// Does parts until none is left. Returns whether it did any.
    bool help();

    std::size_t threads_;
    /// The parts that nobody has taken, and those that are not done.
    std::atomic<std::size_t> untaken_ = 0, unfinished_ = 0;
    std::function<void(std::size_t part)> do_part_;
    /// Last, so that they end before what they use.
    std::vector<std::jthread> helpers_;
};

}  // namespace quadlab::solve
