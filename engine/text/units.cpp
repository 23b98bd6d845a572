#include "engine/text/units.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <vector>

#include "kernels/api/error.hpp"

namespace quadlab {

std::string with_prefix(double value, double base, std::initializer_list<const char*> units) {
    const char* const* unit = units.begin();
    for (; value >= 999.5 && unit + 1 != units.end(); ++unit) value /= base;
    return format_number(value) + " " + *unit;
}

std::string format_number(double value) {
    constexpr double most_decimals = 20;
    const double size = std::abs(value);
    if (size == 0 || !(size < 99.95)) return fmt::format("{:.0f}", value);
    const double decimals = std::min(most_decimals, 2 - std::floor(std::log10(size * 1.0005)));
    return fmt::format("{:.{}f}", value, static_cast<int>(decimals));
}

RateUnit parse_rate_unit(std::string_view name) {
    std::vector<std::string_view> names;
    for (const RateUnit& unit : rate_units) {
        if (unit.name == name) return unit;
        names.push_back(unit.name);
    }
    throw UsageError(fmt::format("the unit is one of {}, not '{}'", fmt::join(names, ", "), name));
}

std::string format_rate(double bits_per_second, const RateUnit& unit) {
    if (!unit.is_known()) return "-";
    const double value = unit.value(bits_per_second);
    if (unit.kind == RateUnit::Kind::time)
        return with_prefix(value * 1e12, 1000, {"p", "n", "µ", "m", ""}).append(unit.name);
    return (unit.takes_prefix ? with_prefix(value, 1000, {"", "k", "M", "G", "T"}) : format_number(value) + " ")
        .append(unit.name);
}

std::string format_size(double bytes) {
    if (bytes < 1000) return fmt::format("{:.0f} B", bytes);
    return with_prefix(bytes / 1024, 1024, {"KiB", "MiB", "GiB", "TiB"});
}

std::string format_duration(double seconds) { return with_prefix(seconds * 1e6, 1000, {"µs", "ms", "s"}); }

std::string format_exact_size(std::size_t bytes) {
    if (bytes == 0 || bytes % (1 << 10) != 0) return fmt::format("{} B", bytes);
    return bytes % (1 << 20) == 0 ? fmt::format("{} MiB", bytes >> 20) : fmt::format("{} KiB", bytes >> 10);
}

std::string format_wait(double seconds) {
    const long long whole = std::llround(std::ceil(seconds > 0 ? std::min(seconds, 1e15) : 0));
    if (whole < 60) return fmt::format("{} s", whole);
    if (whole < 3600 && whole % 60 == 0) return fmt::format("{} min", whole / 60);
    if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
    return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

std::string format_count(std::size_t count, std::string_view noun) {
    if (count != 1 && noun.ends_with("ry")) return fmt::format("{} {}ies", count, noun.substr(0, noun.size() - 1));
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string utc_time_before(double seconds) {
    return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr) - std::llround(seconds)));
}

}  // namespace quadlab
