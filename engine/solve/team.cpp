#include "engine/solve/team.hpp"

#include <algorithm>

#include "engine/platform/work.hpp"

namespace quadlab::solve {

void Team::share_out(std::size_t count, double seconds, const std::stop_token& stop, const Work& work) {
    constexpr double part_seconds = 2e-5;
    constexpr double doze_after_seconds = 2e-3;
    const std::size_t parts = std::min(count, static_cast<std::size_t>(seconds / part_seconds) + 1);
    while (helpers_.size() + 1 < std::min(threads_, parts / 2)) {
        helpers_.emplace_back([this](const std::stop_token& destroyed) {
            for (Timer idle; !destroyed.stop_requested();) {
                if (help()) idle = Timer();
                idle.seconds() < doze_after_seconds ? std::this_thread::yield()
                                                    : std::this_thread::sleep_for(std::chrono::milliseconds(1));
            }
        });
    }
    do_part_ = [&](std::size_t part) {
        if (!stop.stop_requested()) work(count * part / parts, count * (part + 1) / parts);
    };
    unfinished_ = parts;
    untaken_ = parts;
    help();
    while (unfinished_ != 0) std::this_thread::yield();
    throw_if_stopped(stop);
}

bool Team::help() {
    bool has_helped = false;
    for (std::size_t left = untaken_; left != 0;) {
        if (!untaken_.compare_exchange_weak(left, left - 1)) continue;
        do_part_(left - 1);
        --unfinished_;
        has_helped = true;
        left = untaken_;
    }
    return has_helped;
}

}  // namespace quadlab::solve
