#include "kernels/api/tanaka_methods.hpp"
#include "kernels/cpu/multipliers.hpp"
#include "kernels/field/normal.hpp"

namespace quadlab {

extern constexpr Method mul_normal = tanaka::on_cpu<cpu::WordMultiplier<NormalProduct>>(tanaka::normal, "mul-normal");
extern constexpr Method mul_normal_bitsliced =
    tanaka::on_cpu<cpu::SlicedMultiplier<SlicedNormalProduct>>(tanaka::normal_bitsliced, "mul-normal-bitsliced");

}  // namespace quadlab
