// This computer's devices, and how users name them.
#pragma once

#include <optional>
#include <span>

#include "kernels/api/device.hpp"

namespace quadlab {

/// QUADLAB_CPU_DISABLE, a list of pclmul, pmull, ssse3, avx2, vpclmul, avx512 and gfni, hides instruction sets.
const Device& cpu_device();

/// The first call starts the CUDA runtime, which takes a moment where there is a GPU. Never empty.
std::span<const Device> cuda_devices();

/// What --device says.
struct DeviceChoice {
    /// Empty for "auto".
    std::optional<DeviceKind> kind;
    /// Empty for the first card that works.
    std::optional<int> index;

    bool allows(DeviceKind other) const { return !kind || *kind == other; }
    friend bool operator==(const DeviceChoice&, const DeviceChoice&) = default;
};

DeviceChoice parse_device_choice(std::string_view text);
std::string to_string(const DeviceChoice& choice);
std::string to_string(DeviceKind kind);

/// "32" or "64".
WordSize parse_word_size(std::string_view text);

/// "cpu" or "cuda:0".
std::string device_id(const Device& device);

/// The device of that kind which the choice means. It may have an obstacle.
Device find_device(DeviceKind kind, const DeviceChoice& choice = {});

/// Throws an Error if the choice names a device that cannot be used.
void require_device(const DeviceChoice& choice);

}  // namespace quadlab
