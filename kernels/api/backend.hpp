// What the engine needs from a kind of device, besides its methods.
#pragma once

#include <span>
#include <vector>

#include "kernels/api/resource.hpp"

namespace quadlab {

/// engine/methods/devices.cpp lists the backends.
struct Backend {
    DeviceKind kind;
    /// Permanent: --device and stored runs use it.
    std::string_view id;
    std::string_view title;
    /// The rough time that starting the runtime and checking a first method take.
    double start_seconds = 0;
    /// The devices differ too much for a guess, so a job uses one only when asked to, or after timing it.
    bool needs_timing = false;
    /// The rough memory that a many-stream method holds beside its tables.
    std::size_t workspace_bytes = 0;
    /// Returns every device. If there is none, it returns one entry that says why.
    std::vector<Device> (*discover)();
    /// Returns null if the device lacks the resource. `sharers` probes will run at once.
    std::unique_ptr<Probe> (*load_probe)(const Device& device, Resource resource, std::size_t sharers);
    /// Lets the device write to that memory directly, for as long as the result lives. It may be null, and so may the
    /// result: transfers are then slower.
    std::shared_ptr<void> (*pin)(const Device& device, std::span<std::byte> memory) = nullptr;
};

extern const Backend cuda_backend;

/// The engine's platform layer discovers the CPU, so the kernels supply only this part of its backend.
std::unique_ptr<Probe> load_cpu_probe(const Device& device, Resource resource, std::size_t sharers);

}  // namespace quadlab
