#include "kernels/cpu/carryless.hpp"

#include "kernels/api/error.hpp"

namespace quadlab::cpu {

extern const CarrylessLoops pclmul_loops;
extern const CarrylessLoops vpclmul_loops;

const CarrylessLoops& carryless_loops([[maybe_unused]] CpuFeatures features) {
#if defined(__x86_64__)
    if (features.vpclmul) return vpclmul_loops;
    if (features.pclmul) return pclmul_loops;
#endif
    throw Error("this CPU has no carry-less multiplication");
}

}  // namespace quadlab::cpu
