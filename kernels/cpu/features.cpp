#include "kernels/api/device.hpp"

namespace quadlab {

CpuFeatures detect_cpu_features() {
    CpuFeatures features;
#if defined(__x86_64__)
    // The builtin also checks that the operating system saves the wide registers.
    features.pclmul = static_cast<bool>(__builtin_cpu_supports("pclmul"));
    features.avx2 = static_cast<bool>(__builtin_cpu_supports("avx2"));
    features.vpclmul = features.pclmul && features.avx2 && static_cast<bool>(__builtin_cpu_supports("vpclmulqdq"));
#endif
    return features;
}

}  // namespace quadlab
