// The fuzzers are built without the kernels.
#include "kernels/api/backend.hpp"

namespace quadlab {

const Backend cuda_backend{
    .kind = DeviceKind::cuda, .id = "cuda", .discover = [] {
        return std::vector<Device>{{.kind = DeviceKind::cuda, .unavailable = "none while fuzzing"}};
    }};

std::unique_ptr<Probe> load_cpu_probe(const Device& /*device*/, Resource /*resource*/, std::size_t /*sharers*/) {
    return nullptr;
}

}  // namespace quadlab
