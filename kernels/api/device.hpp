// What methods run on.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace quadlab {

enum class DeviceKind : std::uint8_t { cpu, cuda };

/// The instruction sets that a CPU method may use.
struct CpuFeatures {
    bool pclmul = false;
    bool avx2 = false;
    bool vpclmul = false;  ///< VPCLMULQDQ on 256 bits; implies the other two.
};

struct Device {
    DeviceKind kind = DeviceKind::cpu;
    int index = 0;
    std::string name;
    std::string detail;
    CpuFeatures features;
    /// Why it cannot be used; empty if it can.
    std::string obstacle;
};

CpuFeatures detect_cpu_features();

/// Every CUDA card. If there is none, one entry whose obstacle says why.
std::vector<Device> discover_cuda_devices();

}  // namespace quadlab
