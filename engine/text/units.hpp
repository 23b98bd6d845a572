// Quantities for people to read, the same in the window and the CLI. No locale affects them, and no value
// makes a formatter throw.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace quadlab {

/// Three significant digits, never in scientific notation.
std::string format_number(double value);
/// Each of the units is `base` times the one before.
std::string with_prefix(double value, double base, std::initializer_list<const char*> units);

/// The moment that many seconds ago, as "2026-12-26T09:30:00Z".
std::string utc_time_before(double seconds);

struct RateUnit {
    /// The last two are costs, which fall as the rate grows.
    enum class Kind : std::uint8_t { rate, time, cycles };

    std::string_view name = "bit/s";
    /// A rate is divided by this, and for a cost this is divided by the rate. Zero if a result has no such cost.
    double bits = 1;
    /// Each number gets the decimal prefix that suits it.
    bool takes_prefix = true;
    Kind kind = Kind::rate;

    bool is_known() const { return bits != 0; }
    double value(double bits_per_second) const {
        return kind == Kind::rate ? bits_per_second / bits : bits / bits_per_second;
    }
};

/// Result::unit() completes the two costs.
inline constexpr std::array<RateUnit, 8> rate_units{{{},
                                                     {"B/s", 8},
                                                     {"Mbit/s", 1e6, false},
                                                     {"Gbit/s", 1e9, false},
                                                     {"MB/s", 8e6, false},
                                                     {"GB/s", 8e9, false},
                                                     {"s/op", 0, true, RateUnit::Kind::time},
                                                     {"cycles/B", 0, false, RateUnit::Kind::cycles}}};

/// The unit of a rate without its result, which a cost would need. Operations are counted whole.
inline RateUnit unit_for(std::optional<std::size_t> operation_bits, const RateUnit& chosen = {}) {
    if (operation_bits) return {"op/s", static_cast<double>(*operation_bits)};
    return chosen.kind == RateUnit::Kind::rate ? chosen : RateUnit();
}

/// Throws a UsageError that lists them.
RateUnit parse_rate_unit(std::string_view name);

/// "54.8 Mbit/s" or "3.20 µs/op". It is "-" in a unit that is not known.
std::string format_rate(double bits_per_second, const RateUnit& unit = {});

/// Binary prefixes: "1.05 MiB".
std::string format_size(double bytes);

/// Unrounded: "4 MiB", "4097 KiB", "100 B".
std::string format_exact_size(std::size_t bytes);

/// A measured time: "3.20 ms", "12.0 s".
std::string format_duration(double seconds);

/// A forecast, rounded up to whole seconds: "12 s", "4 min 5 s".
std::string format_wait(double seconds);

/// "1 stream", "2 streams", "2 entries".
std::string format_count(std::size_t count, std::string_view noun);

}  // namespace quadlab
