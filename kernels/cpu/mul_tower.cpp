#include "kernels/api/tanaka_methods.hpp"
#include "kernels/cpu/multipliers.hpp"
#include "kernels/field/tower.hpp"

namespace quadlab {

extern constexpr Method mul_polynomial_table2 =
    tanaka::on_cpu<cpu::WordMultiplier<TowerPolynomialProduct<2>>>(tanaka::polynomial_table2, "mul-polynomial-table2");
extern constexpr Method mul_normal_table2 =
    tanaka::on_cpu<cpu::WordMultiplier<TowerNormalProduct<2>>>(tanaka::normal_table2, "mul-normal-table2");
extern constexpr Method mul_polynomial_table4 =
    tanaka::on_cpu<cpu::WordMultiplier<TowerPolynomialProduct<4>>>(tanaka::polynomial_table4, "mul-polynomial-table4");
extern constexpr Method mul_normal_table4 =
    tanaka::on_cpu<cpu::WordMultiplier<TowerNormalProduct<4>>>(tanaka::normal_table4, "mul-normal-table4");
extern constexpr Method mul_polynomial_table8 =
    tanaka::on_cpu<cpu::WordMultiplier<TowerPolynomialProduct<8>>>(tanaka::polynomial_table8, "mul-polynomial-table8");
extern constexpr Method mul_normal_table8 =
    tanaka::on_cpu<cpu::WordMultiplier<TowerNormalProduct<8>>>(tanaka::normal_table8, "mul-normal-table8");
extern constexpr Method mul_polynomial_zech16 =
    tanaka::on_cpu<cpu::WordMultiplier<TowerPolynomialProduct<16>>>(tanaka::polynomial_zech16, "mul-polynomial-zech16");
extern constexpr Method mul_normal_zech16 =
    tanaka::on_cpu<cpu::WordMultiplier<TowerNormalProduct<16>>>(tanaka::normal_zech16, "mul-normal-zech16");

}  // namespace quadlab
