#include "engine/bench/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/quad/parameters.hpp"
#include "engine/text/parse.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::bench {
namespace {

std::size_t parse_sweep_value(Axis axis, std::string_view piece) {
    if (axis == Axis::field) return parse_field(piece, quad_fields).order();
    std::size_t unit = 1;
    if (piece.ends_with('K') || piece.ends_with('k')) unit = 1 << 10;
    if (piece.ends_with('M') || piece.ends_with('m')) unit = 1 << 20;
    if (unit != 1) piece = trim(piece.substr(0, piece.size() - 1));
    const auto value = parse_number(piece);
    if (!value || *value > std::numeric_limits<std::size_t>::max() / unit) {
        throw UsageError(fmt::format("a sweep's values are whole numbers with commas between them, such as {}",
                                     traits(axis).example));
    }
    return *value * unit;
}

}  // namespace

Axis parse_axis(std::string_view text) {
    std::vector<std::string_view> ids;
    for (const AxisTraits& each : all_axes) {
        if (each.id == text) return each.axis;
        ids.push_back(each.id);
    }
    throw UsageError(fmt::format("'{}' cannot be swept: use one of {}", text, fmt::join(ids, ", ")));
}

Sweep parse_sweep(Axis axis, std::string_view text) {
    Sweep sweep{axis};
    for (const std::string_view piece : split(text, ',')) sweep.values.push_back(parse_sweep_value(axis, piece));
    return sweep;
}

std::string to_string(Axis axis, std::size_t value) {
    if (axis == Axis::field && value > 2 && std::has_single_bit(value))
        return fmt::format("2^{}", std::countr_zero(value));
    if (axis != Axis::size || value % (1 << 10) != 0) return std::to_string(value);
    return value % (1 << 20) == 0 ? fmt::format("{}M", value >> 20) : fmt::format("{}K", value >> 10);
}

}  // namespace quadlab::bench
