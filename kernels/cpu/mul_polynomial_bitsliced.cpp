#include "kernels/api/tanaka_methods.hpp"
#include "kernels/cpu/multipliers.hpp"

namespace quadlab {

extern constexpr Method mul_polynomial_bitsliced = tanaka::on_cpu<cpu::SlicedMultiplier<SlicedPolynomialProduct>>(
    tanaka::polynomial_bitsliced, "mul-polynomial-bitsliced");

}  // namespace quadlab
