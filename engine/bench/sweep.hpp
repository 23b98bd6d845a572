// The parameters that a plan can vary, and the spelling of their values.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace quadlab::bench {

inline constexpr std::size_t max_sweep_values = 64;

/// Sweeping n keeps the ratio of r to n. A field's value is its order. Sweeping the size, in bytes, measures encrypting
/// whole files instead of keystream, and adds the automatic choice to the plan's methods.
enum class Axis : std::uint8_t { n, r, field, reduce, word_bits, streams, threads, size, blocks, block_threads };

struct AxisTraits {
    Axis axis;
    /// Permanent, and the same as the command line's option.
    std::string_view id;
    std::string_view title;
    std::string_view example;
    bool for_quad;
    bool for_products;
    /// Its values are best spaced by their ratios.
    bool logarithmic;
};

inline constexpr std::array<AxisTraits, 10> all_axes{{
    {Axis::n, "n", "n", "16, 32, 64, 128", true, false, false},
    {Axis::r, "r", "r", "16, 32, 64, 128", true, false, false},
    {Axis::field, "field", "field", "2, 2^4, 2^8, 2^16, 2^32", true, false, true},
    {Axis::reduce, "reduce", "term reduction", "0, 2, 4, 8", true, false, false},
    {Axis::word_bits, "word-bits", "word bits", "32, 64", true, false, false},
    {Axis::streams, "streams", "streams", "1, 16, 256, 1024", true, false, true},
    {Axis::threads, "threads", "threads", "1, 2, 4", true, true, false},
    {Axis::size, "size", "file size", "1K, 16K, 256K, 4M, 16M", true, false, true},
    {Axis::blocks, "blocks", "GPU blocks", "32, 256, 2048, 16384", false, true, true},
    {Axis::block_threads, "block-threads", "threads of a block", "32, 64, 128, 256", false, true, true},
}};

constexpr const AxisTraits& traits(Axis axis) { return all_axes.at(static_cast<std::size_t>(axis)); }

inline std::string to_string(Axis axis) { return std::string(traits(axis).id); }
Axis parse_axis(std::string_view text);

struct Sweep {
    Axis axis = Axis::n;
    std::vector<std::size_t> values;
};

/// Values with commas between them. K after a number is 1,024, and M is 1,024 K. A field is spelt as in --quad.
Sweep parse_sweep(Axis axis, std::string_view text);
/// The way back: "256", for a size "16K", and for a field "2^8".
std::string to_string(Axis axis, std::size_t value);

}  // namespace quadlab::bench
