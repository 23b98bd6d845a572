// Every OpenCL method, on the first OpenCL device. In CI that is PoCL.
#include "tests/kernels/conformance.hpp"

namespace quadlab::test {

std::vector<Subject> subjects() {
    std::vector<Subject> list;
    for (const Method* method : all_methods()) {
        if (method->device == DeviceKind::opencl && find_device(DeviceKind::opencl).unavailable.empty())
            list.push_back({place(*method, {}, 1), "opencl"});
    }
    return list;
}

}  // namespace quadlab::test
