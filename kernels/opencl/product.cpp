#include "kernels/opencl/product.hpp"

#include "kernels/api/tanaka_methods.hpp"
#include "kernels/field/normal.hpp"
#include "kernels/field/tower.hpp"
#include "kernels/opencl/circuit.hpp"
#include "kernels/opencl/queue.hpp"

namespace quadlab {
namespace {

using opencl::define;
using opencl::Product;

constexpr const char* product_source =
#include "product.cl.inc"
    ;

template <class Words>
Product describe_product(const Representation<Words>& field, const std::string& constants) {
    const std::span table = std::as_bytes(std::span(field.table));
    return {constants + (sizeof(typename Words::Entry) == 1 ? "#define ENTRY uchar\n" : "#define ENTRY ushort\n") +
                product_source,
            field.basis,
            {table.begin(), table.end()}};
}

/// factor(d, i) belongs to the pair of coordinates i and i + d.
template <class Factor>
std::string normal_constants(std::size_t base_bits, const Factor& factor) {
    const std::size_t degree = word_bits / base_bits;
    std::string text = define("BASE_BITS", base_bits) + "#define FACTORS ";
    for (std::size_t i = 0; i < degree * degree / 2; ++i)
        text += std::to_string(factor(i / degree + 1, i % degree)) + ",";
    return text + "\n";
}

Product polynomial_basis() {
    return describe_product(PolynomialProduct::derive(), define("MODULUS", static_cast<Element>(gf2_32.modulus)));
}

Product normal_basis_over_gf2() {
    constexpr auto pairs = normal_pairs();
    return describe_product(NormalProduct::derive(),
                            normal_constants(1, [&](std::size_t d, std::size_t i) { return (pairs.at(d) >> i) & 1; }));
}

template <std::size_t L>
Product polynomial_tower() {
    return describe_product(TowerPolynomialProduct<L>::derive(),
                            define("BASE_BITS", L) + define("TAIL", tower_over(L).tail));
}

template <std::size_t L>
Product normal_tower() {
    const auto field = TowerNormalProduct<L>::derive();
    return describe_product(field, normal_constants(L, [&](std::size_t d, std::size_t i) {
                                return field.product.factors.at(d - 1).at(i);
                            }));
}

/// The word product works in the same basis, and lists the pipeline's monomials.
template <Product (*Words)(), class Sliced>
Product sliced() {
    using opencl::Wires;
    Product product = Words();
    product.sliced = true;
    product.source += opencl::circuit<word_bits>("transpose", [](Wires<word_bits> rows) {
        transpose(rows);
        return rows;
    });
    product.source += opencl::circuit<2 * word_bits>("multiply_planes", [](const Wires<2 * word_bits>& planes) {
        return Sliced::multiply(opencl::part<word_bits>(planes, 0), opencl::part<word_bits>(planes, word_bits));
    });
    return product;
}

template <Product (*Describe)()>
constexpr Method multiplication(const Method& method, std::string_view id) {
    return tanaka::on_opencl(method, id,
                             [](const Target& device, Field) { return opencl::load_multiplier(device, Describe()); });
}

template <Product (*Describe)()>
constexpr Method pipeline(const Method& method, std::string_view id) {
    return tanaka::pipeline_on_opencl(method, id, [](const Target& device, const System& system) {
        return opencl::load_pipeline(device, system, Describe());
    });
}

}  // namespace

extern constexpr Method mul_polynomial_opencl =
    multiplication<polynomial_basis>(tanaka::polynomial, "mul-polynomial-opencl");
extern constexpr Method mul_polynomial_bitsliced_opencl =
    multiplication<sliced<polynomial_basis, SlicedPolynomialProduct>>(tanaka::polynomial_bitsliced,
                                                                      "mul-polynomial-bitsliced-opencl");
extern constexpr Method mul_normal_opencl = multiplication<normal_basis_over_gf2>(tanaka::normal, "mul-normal-opencl");
extern constexpr Method mul_normal_bitsliced_opencl =
    multiplication<sliced<normal_basis_over_gf2, SlicedNormalProduct>>(tanaka::normal_bitsliced,
                                                                       "mul-normal-bitsliced-opencl");
extern constexpr Method mul_polynomial_table2_opencl =
    multiplication<polynomial_tower<2>>(tanaka::polynomial_table2, "mul-polynomial-table2-opencl");
extern constexpr Method mul_normal_table2_opencl =
    multiplication<normal_tower<2>>(tanaka::normal_table2, "mul-normal-table2-opencl");
extern constexpr Method mul_polynomial_table4_opencl =
    multiplication<polynomial_tower<4>>(tanaka::polynomial_table4, "mul-polynomial-table4-opencl");
extern constexpr Method mul_normal_table4_opencl =
    multiplication<normal_tower<4>>(tanaka::normal_table4, "mul-normal-table4-opencl");
extern constexpr Method mul_polynomial_table8_opencl =
    multiplication<polynomial_tower<8>>(tanaka::polynomial_table8, "mul-polynomial-table8-opencl");
extern constexpr Method mul_normal_table8_opencl =
    multiplication<normal_tower<8>>(tanaka::normal_table8, "mul-normal-table8-opencl");
extern constexpr Method mul_polynomial_zech16_opencl =
    multiplication<polynomial_tower<16>>(tanaka::polynomial_zech16, "mul-polynomial-zech16-opencl");
extern constexpr Method mul_normal_zech16_opencl =
    multiplication<normal_tower<16>>(tanaka::normal_zech16, "mul-normal-zech16-opencl");

extern constexpr Method quad_polynomial_opencl =
    pipeline<polynomial_basis>(tanaka::polynomial, "quad-polynomial-opencl");
extern constexpr Method quad_polynomial_bitsliced_opencl = pipeline<sliced<polynomial_basis, SlicedPolynomialProduct>>(
    tanaka::polynomial_bitsliced, "quad-polynomial-bitsliced-opencl");
extern constexpr Method quad_normal_opencl = pipeline<normal_basis_over_gf2>(tanaka::normal, "quad-normal-opencl");
extern constexpr Method quad_normal_bitsliced_opencl = pipeline<sliced<normal_basis_over_gf2, SlicedNormalProduct>>(
    tanaka::normal_bitsliced, "quad-normal-bitsliced-opencl");
extern constexpr Method quad_polynomial_table2_opencl =
    pipeline<polynomial_tower<2>>(tanaka::polynomial_table2, "quad-polynomial-table2-opencl");
extern constexpr Method quad_normal_table2_opencl =
    pipeline<normal_tower<2>>(tanaka::normal_table2, "quad-normal-table2-opencl");
extern constexpr Method quad_polynomial_table4_opencl =
    pipeline<polynomial_tower<4>>(tanaka::polynomial_table4, "quad-polynomial-table4-opencl");
extern constexpr Method quad_normal_table4_opencl =
    pipeline<normal_tower<4>>(tanaka::normal_table4, "quad-normal-table4-opencl");
extern constexpr Method quad_polynomial_table8_opencl =
    pipeline<polynomial_tower<8>>(tanaka::polynomial_table8, "quad-polynomial-table8-opencl");
extern constexpr Method quad_normal_table8_opencl =
    pipeline<normal_tower<8>>(tanaka::normal_table8, "quad-normal-table8-opencl");
extern constexpr Method quad_polynomial_zech16_opencl =
    pipeline<polynomial_tower<16>>(tanaka::polynomial_zech16, "quad-polynomial-zech16-opencl");
extern constexpr Method quad_normal_zech16_opencl =
    pipeline<normal_tower<16>>(tanaka::normal_zech16, "quad-normal-zech16-opencl");

}  // namespace quadlab
