// QUAD with each multiplication over an intermediate field, on a GPU.
#include "kernels/api/tanaka_methods.hpp"
#include "kernels/cuda/pipeline.cuh"
#include "kernels/field/tower.hpp"

namespace quadlab {

extern constexpr Method quad_polynomial_table2_cuda = tanaka::pipeline_on_cuda(
    tanaka::polynomial_table2, "quad-polynomial-table2-cuda", cuda::pipeline::load<TowerPolynomialProduct<2>>);
extern constexpr Method quad_normal_table2_cuda = tanaka::pipeline_on_cuda(
    tanaka::normal_table2, "quad-normal-table2-cuda", cuda::pipeline::load<TowerNormalProduct<2>>);
extern constexpr Method quad_polynomial_table4_cuda = tanaka::pipeline_on_cuda(
    tanaka::polynomial_table4, "quad-polynomial-table4-cuda", cuda::pipeline::load<TowerPolynomialProduct<4>>);
extern constexpr Method quad_normal_table4_cuda = tanaka::pipeline_on_cuda(
    tanaka::normal_table4, "quad-normal-table4-cuda", cuda::pipeline::load<TowerNormalProduct<4>>);
extern constexpr Method quad_polynomial_table8_cuda = tanaka::pipeline_on_cuda(
    tanaka::polynomial_table8, "quad-polynomial-table8-cuda", cuda::pipeline::load<TowerPolynomialProduct<8>>);
extern constexpr Method quad_normal_table8_cuda = tanaka::pipeline_on_cuda(
    tanaka::normal_table8, "quad-normal-table8-cuda", cuda::pipeline::load<TowerNormalProduct<8>>);
extern constexpr Method quad_polynomial_zech16_cuda = tanaka::pipeline_on_cuda(
    tanaka::polynomial_zech16, "quad-polynomial-zech16-cuda", cuda::pipeline::load<TowerPolynomialProduct<16>>);
extern constexpr Method quad_normal_zech16_cuda = tanaka::pipeline_on_cuda(
    tanaka::normal_zech16, "quad-normal-zech16-cuda", cuda::pipeline::load<TowerNormalProduct<16>>);

}  // namespace quadlab
