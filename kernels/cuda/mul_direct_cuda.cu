#include "kernels/api/tanaka_methods.hpp"
#include "kernels/cuda/multipliers.cuh"
#include "kernels/field/normal.hpp"

namespace quadlab {

extern constexpr Method mul_polynomial_cuda =
    tanaka::on_cuda<cuda::WordMultiplier<PolynomialProduct>>(tanaka::polynomial, "mul-polynomial-cuda");
extern constexpr Method mul_polynomial_bitsliced_cuda =
    tanaka::on_cuda<cuda::SlicedMultiplier<SlicedPolynomialProduct>>(tanaka::polynomial_bitsliced,
                                                                     "mul-polynomial-bitsliced-cuda");
extern constexpr Method mul_normal_cuda =
    tanaka::on_cuda<cuda::WordMultiplier<NormalProduct>>(tanaka::normal, "mul-normal-cuda");
extern constexpr Method mul_normal_bitsliced_cuda =
    tanaka::on_cuda<cuda::SlicedMultiplier<SlicedNormalProduct>>(tanaka::normal_bitsliced, "mul-normal-bitsliced-cuda");

}  // namespace quadlab
