// The two direct look-up methods of Tanaka, Yasuda and Sakurai's Table 1. They are listed for their size, and never
// run.
#include "kernels/api/error.hpp"
#include "kernels/api/method.hpp"

namespace quadlab {
namespace {

std::unique_ptr<Multiplier> refuse(const Target& /*device*/, Field /*field*/) {
    throw Error("this method is impractical");
}

}  // namespace

extern constexpr Method mul_zech32{
    .id = "mul-zech32",
    .title = "Zech's logarithm, direct",
    .summary =
        "Looks up the logarithm of each operand, adds them, and looks up the power. Over GF(2³²) each of the two "
        "tables has 2³² entries of four bytes.",
    .formula = "c = γ^(log a + log b mod 2³² − 1)",
    .cost = "The paper's count: 3 look-ups, an addition and a reduction; 32 GiB",
    .source = "Tanaka, Yasuda and Sakurai, 2014, section 6.3",
    .fields = only_gf2_32,
    .unavailable = "impractical: its tables would take 32 GiB",
    .factory = refuse,
};

extern constexpr Method mul_table32{
    .id = "mul-table32",
    .title = "Product table, direct",
    .summary = "Looks the product up. Over GF(2³²) the table has 2⁶⁴ entries of four bytes.",
    .formula = "c = table[a, b]",
    .cost = "The paper's count: 1 look-up; 64 EiB",
    .source = "Tanaka, Yasuda and Sakurai, 2014, section 6.4",
    .fields = only_gf2_32,
    .unavailable = "impractical: its table would take 64 EiB",
    .factory = refuse,
};

}  // namespace quadlab
