// QUAD with each of the twelve multiplications, on the CPU.
#include "kernels/api/tanaka_methods.hpp"
#include "kernels/cpu/pipeline.hpp"

namespace quadlab {

extern const Method mul_polynomial, mul_polynomial_bitsliced, mul_normal, mul_normal_bitsliced, mul_polynomial_table2,
    mul_normal_table2, mul_polynomial_table4, mul_normal_table4, mul_polynomial_table8, mul_normal_table8,
    mul_polynomial_zech16, mul_normal_zech16;

extern constexpr Method quad_polynomial =
    tanaka::pipeline_on_cpu(tanaka::polynomial, "quad-polynomial", cpu::pipeline<mul_polynomial>);
extern constexpr Method quad_polynomial_bitsliced =
    tanaka::pipeline_on_cpu(tanaka::polynomial_bitsliced, "quad-polynomial-bitsliced",
                            cpu::pipeline<mul_polynomial, &mul_polynomial_bitsliced>);
extern constexpr Method quad_normal = tanaka::pipeline_on_cpu(tanaka::normal, "quad-normal", cpu::pipeline<mul_normal>);
extern constexpr Method quad_normal_bitsliced = tanaka::pipeline_on_cpu(
    tanaka::normal_bitsliced, "quad-normal-bitsliced", cpu::pipeline<mul_normal, &mul_normal_bitsliced>);
extern constexpr Method quad_polynomial_table2 =
    tanaka::pipeline_on_cpu(tanaka::polynomial_table2, "quad-polynomial-table2", cpu::pipeline<mul_polynomial_table2>);
extern constexpr Method quad_normal_table2 =
    tanaka::pipeline_on_cpu(tanaka::normal_table2, "quad-normal-table2", cpu::pipeline<mul_normal_table2>);
extern constexpr Method quad_polynomial_table4 =
    tanaka::pipeline_on_cpu(tanaka::polynomial_table4, "quad-polynomial-table4", cpu::pipeline<mul_polynomial_table4>);
extern constexpr Method quad_normal_table4 =
    tanaka::pipeline_on_cpu(tanaka::normal_table4, "quad-normal-table4", cpu::pipeline<mul_normal_table4>);
extern constexpr Method quad_polynomial_table8 =
    tanaka::pipeline_on_cpu(tanaka::polynomial_table8, "quad-polynomial-table8", cpu::pipeline<mul_polynomial_table8>);
extern constexpr Method quad_normal_table8 =
    tanaka::pipeline_on_cpu(tanaka::normal_table8, "quad-normal-table8", cpu::pipeline<mul_normal_table8>);
extern constexpr Method quad_polynomial_zech16 =
    tanaka::pipeline_on_cpu(tanaka::polynomial_zech16, "quad-polynomial-zech16", cpu::pipeline<mul_polynomial_zech16>);
extern constexpr Method quad_normal_zech16 =
    tanaka::pipeline_on_cpu(tanaka::normal_zech16, "quad-normal-zech16", cpu::pipeline<mul_normal_zech16>);

}  // namespace quadlab
