#include "engine/platform/cpu_features.hpp"

#if defined(__aarch64__)
#include <sys/auxv.h>
#endif

namespace quadlab::platform {

CpuFeatures detect_cpu_features() {
    CpuFeatures features;
#if defined(__x86_64__)
    // The builtin also checks that the operating system saves the wide registers.
#define QUADLAB_CPU_HAS(name) static_cast<bool>(__builtin_cpu_supports(name))
    features.carryless = QUADLAB_CPU_HAS("pclmul");
    features.shuffle = QUADLAB_CPU_HAS("ssse3");
    features.avx2 = features.shuffle && QUADLAB_CPU_HAS("avx2");
    features.vpclmul = features.carryless && features.avx2 && QUADLAB_CPU_HAS("vpclmulqdq");
    features.avx512 = features.avx2 && QUADLAB_CPU_HAS("avx512f") && QUADLAB_CPU_HAS("avx512vl") &&
                      QUADLAB_CPU_HAS("avx512bw") && QUADLAB_CPU_HAS("avx512dq");
    features.gfni = features.avx2 && QUADLAB_CPU_HAS("gfni");
#elif defined(__aarch64__)
    features.shuffle = true;
    features.carryless = (getauxval(AT_HWCAP) & HWCAP_PMULL) != 0;
#endif
    return features;
}

}  // namespace quadlab::platform
