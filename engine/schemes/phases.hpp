// What each phase of the plain ABC costs, beside Akleylek, Koyutürk and Kutucu's Tables 2, 4 and 6.
#pragma once

#include "engine/schemes/draw.hpp"
#include "engine/schemes/scheme.hpp"

namespace quadlab::schemes {

struct Phase {
    std::string_view name;
    /// The median of several goes.
    double seconds = 0;
    /// The keys and the table of products that it works on.
    std::size_t bytes = 0;
    /// Products with a zero scalar are skipped, and not counted.
    OperationCounts counts;
};

/// Key generation, encryption and decryption.
std::array<Phase, 3> measure_phases(const Scheme& abc, Bytes seed);

/// For s = 8, on the fastest of the paper's three CPUs. Subtractions count as additions, and divisions as
/// multiplications. The time of key generation is the total less the other two. There is no memory for each phase.
inline constexpr std::array<Phase, 3> published_phases{{
    {"key generation", 2.214 - 0.010 - 0.078, 0, {107'740'992, 4'452'352, 192}},
    {"encryption", 0.010, 0, {532'480, 0, 0}},
    {"decryption", 0.078, 0, {2'617'792 + 16'256, 286'720 + 2'064'512, 1}},
}};
inline constexpr std::string_view published_phases_hardware = "Core i7-8750H";
/// Table 5, for the whole process on the three CPUs.
inline constexpr std::array published_megabytes{90, 100, 127};

}  // namespace quadlab::schemes
