#include "engine/quad/parameters.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/text/parse.hpp"
#include "kernels/api/error.hpp"

namespace quadlab {

std::string to_string(const Parameters& parameters) {
    return fmt::format("{},{},{}", to_string(parameters.field), parameters.n, parameters.r);
}

std::string describe(const Parameters& parameters) {
    const std::string name = fmt::format("QUAD({})", to_string(parameters));
    return parameters.reduce == 0 ? name : fmt::format("{} reduced by {}", name, parameters.reduce);
}

Parameters parse_parameters(std::string_view text) {
    const std::vector<std::string_view> pieces = split(text, ',');
    if (pieces.size() == 3) {
        const auto n = parse_number(pieces[1]);
        const auto r = parse_number(pieces[2]);
        if (n && r) return {parse_field(pieces[0], quad_fields), *n, *r};
    }
    throw UsageError(fmt::format("'{}' is not a set of QUAD parameters: write Q,N,R, such as 2^32,64,64", text));
}

void require_within(const Parameters& parameters, Limits limits) {
    const auto require = [&](char name, std::size_t value, std::size_t limit) {
        if (value >= 1 && value <= limit) return;
        throw UsageError(fmt::format("{} is {}, but over GF({}) it must be from 1 to {}", name, value,
                                     to_string(parameters.field), limit));
    };
    require('n', parameters.n, limits.max_n);
    require('r', parameters.r, limits.max_r);
    if (parameters.reduce >= parameters.n) {
        throw UsageError(fmt::format("the term reduction is {}, but with n = {} it must be from 0 to {}",
                                     parameters.reduce, parameters.n, parameters.n - 1));
    }
}

}  // namespace quadlab
