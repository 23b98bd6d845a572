#include "engine/text/field_names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/text/parse.hpp"
#include "kernels/api/error.hpp"

namespace quadlab {

std::string to_string(Field field) {
    if (std::ranges::count(all_fields, field) == 0) return fmt::format("2^{} modulo {:#x}", field.bits, field.modulus);
    return field == gf2 ? "2" : fmt::format("2^{}", field.bits);
}

void require_caret(std::string_view text) {
    for (const Field field : all_fields) {
        if (field == gf2 || text != fmt::format("2{}", field.bits)) continue;
        throw UsageError(
            fmt::format("'{}' is not a supported field. For {}, put the value in double quotes, "
                        "since Windows' cmd drops a ^ outside them",
                        text, to_string(field)));
    }
}

Field parse_field(std::string_view text, std::span<const Field> allowed) {
    require_caret(text);
    std::vector<std::string> names;
    for (const Field field : allowed) {
        names.push_back(to_string(field));
        if (text == names.back() || parse_number(text) == std::uint64_t{1} << field.bits) return field;
    }
    throw UsageError(fmt::format("'{}' is not a supported field: use one of {}", text, fmt::join(names, ", ")));
}

}  // namespace quadlab
