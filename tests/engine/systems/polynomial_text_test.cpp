#include "engine/systems/polynomial_text.hpp"

#include <gmock/gmock.h>

#include "engine/platform/memory_file.hpp"
#include "engine/systems/point_text.hpp"
#include "tests/support/support.hpp"

namespace quadlab::systems {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr FiniteField gf31 = FiniteField::of_prime(31);

MqSystem read_text(const std::string& text, std::optional<FiniteField> field = {}) {
    const platform::MemoryFile memory(bytes_of(text));
    platform::InputFile file(memory.path());
    return read_system(file, {field});
}

/// In the order of a system file's rows.
std::vector<Element> coefficients_of(const MqSystem& system) {
    std::vector<Element> all(system.packed.shape.coefficients());
    unpack(system.field.packing, system.packed.coefficients, all);
    return all;
}

std::string mistake_in(const std::string& text, std::optional<FiniteField> field = {}) {
    return test::message_of<Error>([&] { read_text(text, field); });
}

// The terms are u^2, uv, v^2, u, v and 1.
TEST(WrittenPolynomials, EveryFormGivesTheSameSystem) {
    const std::vector<Element> expected{0, 1, 0, 3, 0, 15, 30, 0, 0, 0, 2, 1};
    for (const char* text :
         {"u,v\n31\nu*v+3*u+15,\n-u^2+2*v+1\n", "u, v\n31\nu*v+3*u\n-16,\n-u^2+2*v\n+1,",
          "u,v\n31\nu*v+3*u+15\n-u^2+2*v+1", "[x0*x1 + 3*x0 + 15, -x0**2 + 2*x1 + 1]",
          "x_10*x_2 + 3x_2 = 16  # one\n\n2*x_10 + 1 == x_2*x_2;", "b[1]*a(7) + 34*a(7) +\n15\n1 - a7^2 + b1*2",
          "\xEF\xBB\xBF u , v \r\r 31 \r v*u + 3 * u + 15 ,\r\t- u ^ 2 + 2*v + 1",
          "0 1 0 3 0 15\r\n-1 0 0 0 2 1 ;\r\n"})
        EXPECT_EQ(coefficients_of(read_text(text, gf31)), expected) << text;
    std::string wide = "\xFF\xFE";
    for (const char c : std::string("u,v\r\n31\r\nu*v+3*u+15,\r\n-u^2+2*v+1")) wide += {c, '\0'};
    EXPECT_EQ(coefficients_of(read_text(wide)), expected);
}

TEST(WrittenPolynomials, VariablesKeepTheirDeclaredOrderOrGoByNameAndNumber) {
    EXPECT_THAT(read_text("z,a\nz*a + 1").names, ElementsAre("z", "a"));
    EXPECT_THAT(read_text("c made by Bosphorus\nc -----\nx(10)*x(2) + y\nx(1)\n").names,
                ElementsAre("x(1)", "x(2)", "x(10)", "y"));
    EXPECT_EQ(read_text("x1\nx1*x2 + 1").polynomials(), 2U);
    EXPECT_EQ(read_text("c + a*b\nc").polynomials(), 2U);
}

TEST(WrittenPolynomials, AMistakeHasItsLineAndColumn) {
    EXPECT_THAT(mistake_in("a*b + 1\n\n  a + a*b*c"), HasSubstr("line 3, column 7: this term has a degree above 2"));
    EXPECT_THAT(mistake_in("a + 3*b"), HasSubstr("line 1, column 5: the file does not name its field"));
    EXPECT_THAT(mistake_in("a - b"), HasSubstr("column 3: the file does not name its field, and a minus"));
    EXPECT_THAT(mistake_in("a^2 + b"), HasSubstr("column 2: the file does not name its field, and a power"));
    EXPECT_THAT(mistake_in("a,b\r\na*b + d"), HasSubstr("line 2, column 7: 'd' is not among the names"));
    EXPECT_THAT(mistake_in("a,b\n65521\na"), HasSubstr("line 2, column 1: 'GF(65521)' is neither"));
    EXPECT_THAT(mistake_in("a,b\n7\na", gf31), HasSubstr("the file is over GF(7), but GF(31) was given"));
    EXPECT_THAT(mistake_in("a*(b + 1)"), HasSubstr("column 3: brackets are not multiplied out"));
    EXPECT_THAT(mistake_in("a b + 1"), HasSubstr("column 3: expected '+', '-', '*'"));
    EXPECT_THAT(mistake_in("a*b +"), HasSubstr("the file ends"));
    EXPECT_THAT(mistake_in("16*a", FiniteField{gf2_4}), HasSubstr("'16' is not an element"));
    EXPECT_THAT(mistake_in(std::string("PK\3\4\0\0", 6)), HasSubstr("An archive must be unpacked"));
    std::string many;
    for (int i = 0; i <= 1024; ++i) many += "x" + std::to_string(i) + " + ";
    EXPECT_THAT(mistake_in(many + "1"), HasSubstr("over 1024 variables"));
}

TEST(Answers, AreReadInEveryForm) {
    const MqSystem named = read_text("u*v + w", gf31);
    for (const char* text : {"[5, 0, 30]", "(5 0 -1) # found", "w = 30\r\nu=5\nv = 0", "[{u: 5, v: 0, w: 30}]"})
        EXPECT_THAT(parse_point(named, text), ElementsAre(5, 0, 30)) << text;
    const MqSystem plain = zero_system({gf2_8}, 2, 1);
    for (const char* text : {"x2 = b5, x_1 = 0x02", "x[0] = 2; x[1] = B5"})
        EXPECT_THAT(parse_point(plain, text), ElementsAre(2, 0xB5)) << text;
    const auto refusal = [&](const char* text) { return test::message_of<Error>([&] { parse_point(named, text); }); };
    EXPECT_EQ(refusal("u = 1, v = 2"), "there is no value for w");
    EXPECT_EQ(refusal("u = 1, v = 2, w = 3, t = 4"), "the system has no variable 't'");
    EXPECT_EQ(refusal("u = 1, u = 2"), "'u' has two values");
}

}  // namespace
}  // namespace quadlab::systems
