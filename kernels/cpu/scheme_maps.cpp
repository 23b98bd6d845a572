// QUAD's evaluators as the public operations of the schemes.
#include "kernels/api/one_step.hpp"
#include "kernels/cpu/simd.hpp"

namespace quadlab {

extern const Method quad_berbain_naive2, quad_berbain_rotation2, quad_berbain_differential;
extern const Method quad_nested, quad_shuffle, quad_bitmatrix;

constexpr std::array byte_fields{gf2_7, gf2_8};

extern constexpr Method scheme_berbain_naive{
    .id = "scheme-berbain-naive",
    .title = "Naive, two tables",
    .summary =
        "Multiplies every pair of variables in turn. The low and the high half of the product each pick a stored "
        "column: the monomial's contribution to all polynomials of the public key.",
    .formula = "y = Σ lowᵢⱼ[low half of xᵢ·xⱼ] + highᵢⱼ[high half]",
    .cost = "Two columns for each monomial; tables 30 times the size of the key",
    .source = "Berbain, Billet and Gilbert, 2006, sections 4.4 and 4.5",
    .fields = byte_fields,
    .has_word_size = true,
    .relative_speed = 6,
    .factory = one_step_of<quad_berbain_naive2>,
};

extern constexpr Method scheme_berbain_rotation{
    .id = "scheme-berbain-rotation",
    .title = "Rotations, two tables",
    .summary =
        "Multiplies the packed input by its own rotations, all elements of a word at once, and looks up the low and "
        "the high half of each product apart.",
    .formula = "m = x·(x ⋙ d), then y = Σ lowₜ[low half of mₜ] + highₜ[high half]",
    .cost = scheme_berbain_naive.cost,
    .source = "Berbain, Billet and Gilbert, 2006, section 4.4",
    .fields = byte_fields,
    .has_word_size = true,
    .relative_speed = 5,
    .factory = one_step_of<quad_berbain_rotation2>,
};

extern constexpr Method scheme_berbain_differential{
    .id = "scheme-berbain-differential",
    .title = "Differential trick",
    .summary =
        "Adds the columns of the non-zero monomials only, and first complements an input that has more ones than "
        "zeros. A stored linear map makes up the difference.",
    .formula = "P(x) = P(x + η) + L(x), with η = (1, …, 1)",
    .cost = "At most about n²/8 columns of m bits",
    .source = "Berbain, Billet and Gilbert, 2006, section 4.6",
    .fields = only_gf2,
    .has_word_size = true,
    .relative_speed = 30,
    .factory = one_step_of<quad_berbain_differential>,
};

extern constexpr Method scheme_nested{
    .id = "scheme-nested",
    .title = "Nested masks",
    .summary =
        "Evaluates one input at a time, as the QUAD method of the same name does: each bit of a variable masks the "
        "key's coefficients, and no monomial is formed.",
    .formula = "y = Σ xᵢ · (Σ xⱼ · aᵢⱼ), with j ≤ i",
    .cost = "Over GF(2ᵏ), k ANDs and XORs per 256 bits of the key",
    .source = "QUAD Lab",
    .fields = scheme_fields,
    .constant_time = true,
    .relative_speed = 20,
    .factory = one_step_of<quad_nested>,
};

extern constexpr Method scheme_shuffle{
    .id = "scheme-shuffle",
    .title = "Byte shuffles",
    .summary =
        "Evaluates one input at a time, as the QUAD method of the same name does: the key's coefficients look up their "
        "products with a variable in a register.",
    .formula = scheme_nested.formula,
    .cost = "Two shuffles, or one GFNI instruction, per vector of the key",
    .source = "QUAD Lab",
    .fields = byte_fields,
    .constant_time = true,
    .relative_speed = 40,
    .factory = one_step_of<quad_shuffle>,
};

extern constexpr Method scheme_bitmatrix{
    .id = "scheme-bitmatrix",
    .title = "Bit matrix",
    .summary =
        "Bitslices 256 inputs under one public key, and evaluates them as products of bit matrices, as the QUAD method "
        "of the same name does.",
    .formula = "y = Σ wᵣ · (Aᵣ × Mᵣ), with Aᵣ and Mᵣ matrices over GF(2)",
    .cost = "27 table look-ups per five coefficients over GF(2⁸), shared by 256 inputs",
    .source = "QUAD Lab, with Karatsuba's method and that of the Four Russians",
    .fields = scheme_fields,
    .constant_time = true,
    .lanes = cpu::Plane::lanes,
    .relative_speed = 50,
    .factory = one_step_of<quad_bitmatrix>,
};

}  // namespace quadlab
