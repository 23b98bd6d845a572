// What a file job says while it runs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace quadlab::files {

/// In bytes of input. The first report comes once the key is ready.
struct Progress {
    std::uint64_t done = 0;
    std::optional<std::uint64_t> total;
    double seconds = 0;
    /// The id of the method that made the latest keystream.
    std::string_view method;

    /// From 0 to 1; 0 while the total is unknown.
    double fraction() const;
};

/// "8.00 MiB of 16.0 MiB, 12.5 MiB/s, 1 s left".
std::string to_string(const Progress& progress);

}  // namespace quadlab::files
