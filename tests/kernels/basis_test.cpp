// Each multiplication really works in its own basis. The conformance tests cover the conversions.
#include <gtest/gtest.h>

#include "kernels/field/normal.hpp"
#include "kernels/field/roots.hpp"
#include "kernels/field/tower.hpp"

namespace quadlab {
namespace {

template <class Product>
Element in_own_basis(Element a, Element b) {
    const Representation<Product> field = Product::derive();
    return field.product(field.table.data(), a, b);
}

// The answers come from a separate implementation of the paper's polynomials.
TEST(Towers, GiveTheKnownProductsInTheirOwnBases) {
    EXPECT_EQ(in_own_basis<PolynomialProduct>(0x12345678, 0x9ABCDEF0), 0x808E945DU);
    EXPECT_EQ(in_own_basis<TowerPolynomialProduct<2>>(0x12345678, 0x9ABCDEF0), 0x51A612E6U);
    EXPECT_EQ(in_own_basis<TowerPolynomialProduct<4>>(0x12345678, 0x9ABCDEF0), 0x1AB13F13U);
    EXPECT_EQ(in_own_basis<TowerPolynomialProduct<8>>(0x12345678, 0x9ABCDEF0), 0x777A42D5U);
    EXPECT_EQ(in_own_basis<TowerPolynomialProduct<16>>(0x12345678, 0x9ABCDEF0), 0x54CD4F6FU);
}

/// Raising to the size of the base field, by `bits` squarings, must rotate the coordinates by one.
template <class Product>
void expect_normal(int bits) {
    Element a = 0x12345678;
    for (int i = 0; i < bits; ++i) a = in_own_basis<Product>(a, a);
    EXPECT_EQ(a, std::rotl(0x12345678U, bits)) << bits;
}

TEST(NormalBases, TurnTheFrobeniusMapIntoARotation) {
    expect_normal<NormalProduct>(1);
    expect_normal<TowerNormalProduct<2>>(2);
    expect_normal<TowerNormalProduct<4>>(4);
    expect_normal<TowerNormalProduct<8>>(8);
    expect_normal<TowerNormalProduct<16>>(16);
}

TEST(NormalBases, TheDirectOneHasTheLowestKnownComplexity) {
    int terms = 1;
    for (const Word pairs : normal_pairs()) terms += 2 * std::popcount(pairs);
    EXPECT_EQ(terms, 361);
}

TEST(Towers, HaveTheTablesOfThePaper) {
    EXPECT_EQ(std::span<const std::uint8_t>(TowerBase<8>::base_table()).size_bytes(), 64U << 10);
    EXPECT_EQ(std::span<const std::uint16_t>(TowerBase<16>::base_table()).size_bytes(), 256U << 10);
}

TEST(Basis, NeedsIndependentElements) {
    LinearMap elements = normal_basis().leave;
    elements.images[5] = elements.images[1] ^ elements.images[2];
    EXPECT_FALSE(basis_of(elements));
}

TEST(Roots, OfAProductOfLinearFactorsAreFound) {
    // (Y + 2)(Y + 4) = Y^2 + 6 Y + 8
    const Element root = find_root(gf2_32, {8, 6, 1});
    EXPECT_TRUE(root == 2 || root == 4) << root;
}

}  // namespace
}  // namespace quadlab
