// A device's own limits, measured by loops that do nothing else.
#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "kernels/api/resource.hpp"

namespace quadlab::bench {

struct Ceiling {
    Resource resource = Resource::copy;
    /// In the resource's unit, for all threads together.
    double per_second = 0;
    std::string implementation;
};

/// The permanent id: "copy", "logic", "carryless", "affine" or "tensor".
std::string to_string(Resource resource);
/// Such as "carry-less multiplication".
std::string_view title(Resource resource);
/// Such as "products".
std::string_view unit(Resource resource);
/// Such as "3.20 G products/s".
std::string format_ceiling(Resource resource, double per_second);

/// The best of a few samples, in about a tenth of a second. Empty if the device lacks the resource.
std::optional<Ceiling> measure_ceiling(const Device& device, Resource resource, std::size_t threads,
                                       const std::stop_token& stop);

/// All that the device has.
std::vector<Ceiling> measure_ceilings(const Device& device, std::size_t threads, const std::stop_token& stop);

}  // namespace quadlab::bench
