// QUAD with each multiplication over GF(2), on a GPU.
#include "kernels/api/tanaka_methods.hpp"
#include "kernels/cuda/pipeline.cuh"
#include "kernels/field/normal.hpp"

namespace quadlab {

extern constexpr Method quad_polynomial_cuda =
    tanaka::pipeline_on_cuda(tanaka::polynomial, "quad-polynomial-cuda", cuda::pipeline::load<PolynomialProduct>);
extern constexpr Method quad_polynomial_bitsliced_cuda =
    tanaka::pipeline_on_cuda(tanaka::polynomial_bitsliced, "quad-polynomial-bitsliced-cuda",
                             cuda::pipeline::load<PolynomialProduct, SlicedPolynomialProduct>);
extern constexpr Method quad_normal_cuda =
    tanaka::pipeline_on_cuda(tanaka::normal, "quad-normal-cuda", cuda::pipeline::load<NormalProduct>);
extern constexpr Method quad_normal_bitsliced_cuda = tanaka::pipeline_on_cuda(
    tanaka::normal_bitsliced, "quad-normal-bitsliced-cuda", cuda::pipeline::load<NormalProduct, SlicedNormalProduct>);

}  // namespace quadlab
