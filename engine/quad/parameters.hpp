// QUAD's parameters, their spelling and their limits.
#pragma once

#include <span>
#include <string>

#include "engine/text/field_names.hpp"
#include "kernels/api/system.hpp"

namespace quadlab {

/// QUAD(q, n, r): a state of n elements of GF(q), and r elements of output a step.
struct Parameters {
    Field field = gf2_32;
    std::size_t n = 64;
    std::size_t r = 64;
    /// The variables that term reduction drops from each polynomial of S; 0 for none.
    std::size_t reduce = 0;

    constexpr Shape shape() const { return {field, n, n + r}; }
    constexpr std::size_t key_bytes() const { return divide_up(n * field.bits, 8); }
    friend constexpr bool operator==(const Parameters&, const Parameters&) = default;
};

/// "2^32,64,64", as --quad takes it: without the reduction.
std::string to_string(const Parameters& parameters);

/// "QUAD(2^32,64,64) reduced by 2".
std::string describe(const Parameters& parameters);

/// Checks the spelling alone, since running and estimating have different limits.
Parameters parse_parameters(std::string_view text);

struct Limits {
    std::size_t max_n;
    std::size_t max_r;
};

/// The largest sizes that can be run. They keep any method's tables under 150 MB, and what a stop must wait for,
/// such as building them, under a second.
constexpr Limits run_limits(Field field) {
    const std::size_t n = field.bits == 1 ? 512 : field.bits <= 8 ? 256 : 128;
    return {n, field.bits <= 8 ? std::size_t{512} : 256};
}

constexpr bool is_runnable(const Parameters& parameters) {
    const auto [max_n, max_r] = run_limits(parameters.field);
    return parameters.n <= max_n && parameters.r >= 1 && parameters.r <= max_r && parameters.reduce < parameters.n;
}

/// Throws a UsageError that states the limit.
void require_within(const Parameters& parameters, Limits limits);

inline void require_runnable(const Parameters& parameters) { require_within(parameters, run_limits(parameters.field)); }

}  // namespace quadlab
