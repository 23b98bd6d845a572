// The fuzzers are built without the kernels.
#include "kernels/api/device.hpp"

namespace quadlab {

std::vector<Device> discover_cuda_devices() { return {{.kind = DeviceKind::cuda, .obstacle = "none while fuzzing"}}; }

}  // namespace quadlab
