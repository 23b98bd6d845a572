// Finding CUDA's cards, and saying why one cannot be used.
#include <cstdio>

#include "kernels/cuda/runtime.cuh"

namespace quadlab {
namespace {

/// Compute capabilities, as ten times the major version plus the minor one.
constexpr int oldest_capability = 75;
constexpr int oldest_bit_tensors = 80;
/// Later cards emulate 1-bit tensor cores, slowly.
constexpr int newest_bit_tensors = 90;

#if defined(__CUDA_ARCH_LIST__)
std::vector<int> built_architectures() { return {__CUDA_ARCH_LIST__}; }
#else
std::vector<int> built_architectures() { return host_architectures(); }
#endif

std::string dotted(int capability) { return std::to_string(capability / 10) + "." + std::to_string(capability % 10); }

__global__ void do_nothing() {}

/// The code of this build that a card runs.
struct Code {
    /// The capability that the code was written for.
    int capability = 0;
    cudaError_t result = cudaSuccess;
};

/// Code runs on the later cards of its major version. Any other card needs PTX that its driver can compile, which only
/// the runtime can tell. Asking it starts the card, so it is asked only then.
Code code_for(int card, int capability) {
    int newest = 0;
    for (const int architecture : built_architectures()) {
        if (architecture / 100 == capability / 10 && architecture / 10 <= capability)
            newest = std::max(newest, architecture / 10);
    }
    if (newest != 0) return {newest};
    cudaFuncAttributes attributes{};
    cudaError_t result = cudaSetDevice(card);
    if (result == cudaSuccess) result = cudaFuncGetAttributes(&attributes, do_nothing);
    return {attributes.ptxVersion, result};
}

std::string rebuild_advice(int capability) { return "build again with CUDAARCHS=" + std::to_string(capability); }

std::string why_no_code(int capability, cudaError_t result) {
    const std::string ending = " for compute capability " + dotted(capability) + ": " + rebuild_advice(capability);
    switch (result) {
        case cudaSuccess: return {};
        case cudaErrorInvalidDeviceFunction:
        case cudaErrorNoKernelImageForDevice: return "this build has no code" + ending;
        case cudaErrorJitCompilerNotFound:
        case cudaErrorJitCompilationDisabled:
        case cudaErrorCallRequiresNewerDriver:
        case cudaErrorUnsupportedPtxVersion: return "the NVIDIA driver cannot compile this build's code" + ending;
        default: return cudaGetErrorString(result);
    }
}

std::string why_no_bit_tensors(int capability, int code) {
    if (capability < oldest_bit_tensors || capability > newest_bit_tensors)
        return "1-bit tensor cores are native on compute capability 8.0 to 9.0 only";
    if (code >= oldest_bit_tensors) return {};
    return "this build has no code that can use the GPU's 1-bit tensor cores: " + rebuild_advice(capability);
}

Device describe_card(int index) {
    Device device{.kind = DeviceKind::cuda, .index = index, .name = "CUDA GPU"};
    cudaDeviceProp properties{};
    if (const cudaError_t result = cudaGetDeviceProperties(&properties, index); result != cudaSuccess) {
        device.unavailable = cudaGetErrorString(result);
        return device;
    }
    const int capability = properties.major * 10 + properties.minor;
    device.name = properties.name;
    device.units = properties.multiProcessorCount;
    device.memory_bytes = properties.totalGlobalMem;
    std::array<char, 32> bus_id{};
    std::snprintf(bus_id.data(), bus_id.size(), "%04x:%02x:%02x.0", properties.pciDomainID, properties.pciBusID,
                  properties.pciDeviceID);
    device.bus_id = bus_id.data();
    device.detail = "compute capability " + dotted(capability) + ", " + std::to_string(device.units) +
                    " multiprocessors, " + std::to_string(device.memory_bytes >> 20) + " MiB";
    if (capability < oldest_capability) {
        device.unavailable = "the GPU is older than compute capability " + dotted(oldest_capability);
        return device;
    }
    const Code code = code_for(index, capability);
    device.unavailable = why_no_code(capability, code.result);
    device.lacks_bit_tensors = why_no_bit_tensors(capability, code.capability);
    return device;
}

/// CUDA writes version 12.2 as 12020.
std::string cuda_version(int number) { return dotted(number / 1000 * 10 + number % 1000 / 10); }

std::string why_no_card(cudaError_t result) {
    if (result == cudaSuccess || result == cudaErrorNoDevice) return "no NVIDIA GPU was found";
    int driver = 0;
    if (result != cudaErrorInsufficientDriver || cudaDriverGetVersion(&driver) != cudaSuccess)
        return cudaGetErrorString(result);
    const std::string needed = CUDART_VERSION >= 13000 ? "580" : "525";
    if (driver == 0) {
        return "no NVIDIA driver is installed. If there is an NVIDIA GPU, install driver " + needed + " or later";
    }
    return "the NVIDIA driver supports CUDA " + cuda_version(driver) + ", and this build uses CUDA " +
           cuda_version(CUDART_VERSION) + ". Install driver " + needed +
           " or later, or run installer/quickstart.sh, which builds for the installed driver";
}

std::vector<Device> discover_cards() {
    int count = 0;
    const cudaError_t result = cudaGetDeviceCount(&count);
    if (result != cudaSuccess || count == 0) {
        return {Device{.kind = DeviceKind::cuda, .name = "CUDA GPU", .unavailable = why_no_card(result)}};
    }
    std::vector<Device> devices(count);
    for (int index = 0; index < count; ++index) devices[index] = describe_card(index);
    return devices;
}

std::shared_ptr<void> pin(const Device& device, std::span<std::byte> memory) {
    cuda::select(device.index);
    if (cudaHostRegister(memory.data(), memory.size(), cudaHostRegisterPortable) != cudaSuccess) return nullptr;
    return {memory.data(), cudaHostUnregister};
}

}  // namespace

// On an H100, starting CUDA took 0.3 to 0.4 s, and ending it 0.1 s.
const Backend cuda_backend{.kind = DeviceKind::cuda,
                           .id = "cuda",
                           .title = "CUDA",
                           .device_title = "GPU",
                           .short_title = "GPU",
                           .colour = 1,
                           .start_seconds = 0.5,
                           .workspace_bytes = 128 << 20,
                           .discover = discover_cards,
                           .load_probe = cuda::load_probe,
                           .pin = pin};

}  // namespace quadlab
