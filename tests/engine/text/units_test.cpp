#include "engine/text/units.hpp"

#include <gtest/gtest.h>

namespace quadlab {
namespace {

TEST(Units, KeepThreeDigitsAcrossEachPrefix) {
    EXPECT_EQ(format_rate(54'790'000), "54.8 Mbit/s");
    EXPECT_EQ(format_rate(999'600), "1.00 Mbit/s");
    EXPECT_EQ(format_rate(9.999e9), "10.0 Gbit/s");
    EXPECT_EQ(format_number(0.01234), "0.0123");
    EXPECT_EQ(format_number(12345.6), "12346");
    EXPECT_EQ(format_size(512), "512 B");
    EXPECT_EQ(format_size(3 << 19), "1.50 MiB");
    EXPECT_EQ(format_duration(0.0032), "3.20 ms");
    EXPECT_EQ(format_wait(244.2), "4 min 5 s");
}

TEST(Units, NoValueMakesAFormatterThrow) {
    EXPECT_EQ(format_number(-1.234), "-1.23");
    using Limits = std::numeric_limits<double>;
    for (const double value :
         {-1.0, -1e300, Limits::denorm_min(), Limits::max(), Limits::infinity(), Limits::quiet_NaN()}) {
        for (const std::string& text :
             {format_rate(value), format_size(value), format_duration(value), format_wait(value)})
            EXPECT_LT(text.size(), 400U) << value;
    }
}

}  // namespace
}  // namespace quadlab
