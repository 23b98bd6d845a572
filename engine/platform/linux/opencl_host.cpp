#include "engine/platform/opencl_host.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>
#include <set>

#include "engine/platform/linux/system_files.hpp"

namespace quadlab::platform {
namespace {

struct GpuMaker {
    std::string_view pci_vendor;
    std::string_view advice;
};

constexpr std::array gpu_makers{
    GpuMaker{"0x8086", "intel-opencl-icd for the Intel GPU"},
    GpuMaker{"0x1002", "mesa-opencl-icd for the AMD GPU, and set RUSTICL_ENABLE=radeonsi"},
    GpuMaker{"0x10de", "nvidia-opencl-icd for the NVIDIA GPU (on Ubuntu it comes with NVIDIA's driver)"},
};

std::string first_word_of(const std::filesystem::path& path) {
    std::string word;
    std::ifstream(path) >> word;
    return word;
}

}  // namespace

std::string opencl_driver_advice(const std::filesystem::path& root) {
    constexpr std::string_view display_class = "0x03";
    std::set<std::string_view> advice;
    std::error_code ignored;
    for (const auto& device : std::filesystem::directory_iterator(root / "sys/bus/pci/devices", ignored)) {
        if (!first_word_of(device.path() / "class").starts_with(display_class)) continue;
        for (const GpuMaker& maker : gpu_makers) {
            if (first_word_of(device.path() / "vendor") == maker.pci_vendor) advice.insert(maker.advice);
        }
    }
    if (advice.empty())
        return "This computer has no GPU from Intel, AMD or NVIDIA. The package pocl-opencl-icd runs OpenCL on the CPU";
    return fmt::format("Install the package {}", fmt::join(advice, "; or "));
}

opencl::Host open_opencl_loader() {
    void* const loader = dlopen("libOpenCL.so.1", RTLD_NOW);
    // The drivers' packages do not all depend on the loader's.
    const char* const also = loader == nullptr ? ". A driver also needs the package ocl-icd-libopencl1" : "";
    return {[loader](const char* name) { return loader == nullptr ? nullptr : dlsym(loader, name); },
            [also] { return opencl_driver_advice("/") + also; }};
}

}  // namespace quadlab::platform
