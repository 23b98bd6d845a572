#include "kernels/api/tanaka_methods.hpp"
#include "kernels/cuda/multipliers.cuh"
#include "kernels/field/tower.hpp"

namespace quadlab {

extern constexpr Method mul_polynomial_table2_cuda = tanaka::on_cuda<cuda::WordMultiplier<TowerPolynomialProduct<2>>>(
    tanaka::polynomial_table2, "mul-polynomial-table2-cuda");
extern constexpr Method mul_normal_table2_cuda =
    tanaka::on_cuda<cuda::WordMultiplier<TowerNormalProduct<2>>>(tanaka::normal_table2, "mul-normal-table2-cuda");
extern constexpr Method mul_polynomial_table4_cuda = tanaka::on_cuda<cuda::WordMultiplier<TowerPolynomialProduct<4>>>(
    tanaka::polynomial_table4, "mul-polynomial-table4-cuda");
extern constexpr Method mul_normal_table4_cuda =
    tanaka::on_cuda<cuda::WordMultiplier<TowerNormalProduct<4>>>(tanaka::normal_table4, "mul-normal-table4-cuda");
extern constexpr Method mul_polynomial_table8_cuda = tanaka::on_cuda<cuda::WordMultiplier<TowerPolynomialProduct<8>>>(
    tanaka::polynomial_table8, "mul-polynomial-table8-cuda");
extern constexpr Method mul_normal_table8_cuda =
    tanaka::on_cuda<cuda::WordMultiplier<TowerNormalProduct<8>>>(tanaka::normal_table8, "mul-normal-table8-cuda");
extern constexpr Method mul_polynomial_zech16_cuda = tanaka::on_cuda<cuda::WordMultiplier<TowerPolynomialProduct<16>>>(
    tanaka::polynomial_zech16, "mul-polynomial-zech16-cuda");
extern constexpr Method mul_normal_zech16_cuda =
    tanaka::on_cuda<cuda::WordMultiplier<TowerNormalProduct<16>>>(tanaka::normal_zech16, "mul-normal-zech16-cuda");

}  // namespace quadlab
