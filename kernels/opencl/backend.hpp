// OpenCL's part of a Backend. The engine supplies what only the operating system can.
#pragma once

#include <functional>

#include "kernels/api/backend.hpp"

namespace quadlab::opencl {

struct Host {
    /// A function of the ICD loader. It returns null if the loader is not installed.
    std::function<void*(const char* name)> find_function;
    /// What to install so that this computer's GPU gets a driver.
    std::function<std::string()> driver_advice;
    /// The compiled programs that earlier runs have kept. A missing one is empty.
    std::function<std::string(std::string_view key)> read_cache;
    std::function<void(std::string_view key, std::string_view program)> write_cache;
};

/// Lists the GPUs before the devices of CPU type. The methods run on the devices of the latest call.
std::vector<Device> discover(Host host);

std::unique_ptr<Probe> load_probe(const Device& device, Resource resource, std::size_t sharers);

}  // namespace quadlab::opencl
