// The ways in which results can differ. A plot gives each to its x axis, to its lines or to its panels.
#pragma once

#include <set>

#include "engine/bench/run.hpp"

namespace quadlab::bench {

/// A result's value in one dimension. Values are sorted by their number.
struct Coordinate {
    double number = 0;
    /// Such as "n = 64". It is empty where the dimension does not apply.
    std::string label;
    /// Under an axis, such as "64".
    std::string tick;

    friend auto operator<=>(const Coordinate&, const Coordinate&) = default;
};

/// Null unless the dimension is a setting.
const Setting* setting_of(std::string_view dimension);
/// Such as "file size" or "method".
std::string dimension_title(std::string_view dimension);

/// Gives the coordinates of the results of some runs, which must outlive it.
class Coordinates {
public:
    /// The runs are in the order of their dates. Threads and streams that no plan has swept are dimensions only if they
    /// are among `chosen`, since each method takes its own.
    Coordinates(std::span<const Run* const> runs, std::set<std::string_view> chosen);

    Coordinate of(std::size_t run, const Result& result, std::string_view dimension);

private:
    Coordinate of_device(const Result& result);
    Coordinate of_setting(const Plan& plan, const Result& result, const Setting& setting) const;
    /// Names keep the order in which they are first met.
    Coordinate named(std::string_view dimension, const std::string& name);

    std::span<const Run* const> runs_;
    std::set<std::string_view> chosen_;
    std::vector<std::string> run_names_;
    bool has_several_n_ = false;
    std::map<std::string_view, std::map<std::string, std::size_t>> places_;
};

}  // namespace quadlab::bench
