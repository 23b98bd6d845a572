// How a GPU runs threads and fetches memory, in counts.
#pragma once

#include <set>
#include <vector>

#include "kernels/field/packing.hpp"

namespace quadlab::lessons {

inline constexpr std::size_t warp_lanes = 32;
/// The words of 128 bytes, which a GPU fetches together.
inline constexpr std::size_t line_words = 32;

constexpr std::size_t warps_for(std::size_t threads) { return divide_up(threads, warp_lanes); }
constexpr std::size_t idle_lanes(std::size_t threads) { return warps_for(threads) * warp_lanes - threads; }

/// The word that each thread reads, if neighbours read `stride` words apart.
inline std::vector<std::size_t> strided_addresses(std::size_t threads, std::size_t stride) {
    std::vector<std::size_t> addresses(threads);
    for (std::size_t thread = 0; thread < threads; ++thread) addresses[thread] = thread * stride;
    return addresses;
}

/// The fetches for one load by every thread. The threads of a warp share the fetch of a line.
inline std::size_t fetches(const std::vector<std::size_t>& addresses) {
    std::set<std::pair<std::size_t, std::size_t>> lines;
    for (std::size_t thread = 0; thread < addresses.size(); ++thread)
        lines.emplace(thread / warp_lanes, addresses[thread] / line_words);
    return lines.size();
}

}  // namespace quadlab::lessons
