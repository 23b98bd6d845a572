// Quantities for people to read, the same in the window and the CLI. No locale affects them, and no value
// makes a formatter throw.
#pragma once

#include <array>
#include <optional>
#include <string>

namespace quadlab {

/// Three significant digits, never in scientific notation.
std::string format_number(double value);

struct RateUnit {
    std::string_view name = "bit/s";
    double bits = 1;
    /// Each number gets the decimal prefix that suits it.
    bool takes_prefix = true;
};

inline constexpr std::array<RateUnit, 6> rate_units{
    {{}, {"B/s", 8}, {"Mbit/s", 1e6, false}, {"Gbit/s", 1e9, false}, {"MB/s", 8e6, false}, {"GB/s", 8e9, false}}};

/// Operations are counted whole, whatever unit was chosen for bits.
inline RateUnit unit_for(std::optional<std::size_t> operation_bits, const RateUnit& chosen = {}) {
    return operation_bits ? RateUnit{"op/s", static_cast<double>(*operation_bits)} : chosen;
}

/// Throws a UsageError that lists them.
RateUnit parse_rate_unit(std::string_view name);

/// "54.8 Mbit/s".
std::string format_rate(double bits_per_second, const RateUnit& unit = {});

/// Binary prefixes: "1.05 MiB".
std::string format_size(double bytes);

/// Unrounded: "4 MiB", "4097 KiB", "100 B".
std::string format_exact_size(std::size_t bytes);

/// A measured time: "3.20 ms", "12.0 s".
std::string format_duration(double seconds);

/// A forecast, rounded up to whole seconds: "12 s", "4 min 5 s".
std::string format_wait(double seconds);

/// "1 stream", "2 streams".
std::string format_count(std::size_t count, std::string_view noun);

}  // namespace quadlab
