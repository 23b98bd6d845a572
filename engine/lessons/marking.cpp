// Reading an exercise's answer as a student types it.
#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "engine/lessons/exercises.hpp"
#include "engine/text/parse.hpp"

namespace quadlab::lessons {

std::string Exercise::answer_text() const {
    if (notation == hex) return fmt::format("0x{:0{}x}", answer, (bits + 3) / 4);
    return notation == binary ? fmt::format("{:0{}b}", answer, bits) : std::to_string(answer);
}

Mark mark_answer(const Exercise& exercise, std::string_view typed) {
    // Names before the values, as in "x1 = 0, x2 = 1", are left out.
    static const std::regex names(R"([a-zA-Z][^\s,;=]* *=)");
    std::string digits = std::regex_replace(std::string(trim(typed)), names, "");
    if (digits.ends_with('.')) digits.pop_back();
    std::erase_if(digits, [](char c) { return std::string_view(" \t,;_'").find(c) != std::string_view::npos; });
    std::ranges::transform(digits, digits.begin(), ascii_lower);

    std::optional<std::uint64_t> value;
    const std::string_view rest = std::string_view(digits).substr(std::min<std::size_t>(2, digits.size()));
    // No byte in hex has more than two digits, so "0b" and "1010" cannot be mistaken.
    const bool too_long_for_hex = digits.size() > (exercise.bits + 3) / 4;
    if (digits.starts_with("0x")) {
        value = parse_number(rest, 16);
    } else if (digits.starts_with("0b") && !rest.empty()) {
        value = parse_number(rest, 2);
    } else if (exercise.notation == Exercise::decimal) {
        value = parse_number(digits);
    } else {
        if (exercise.notation == Exercise::binary || (too_long_for_hex && digits.size() > 2))
            value = parse_number(digits, 2);
        if (!value) value = parse_number(digits, 16);
    }
    return !value ? Mark::unreadable : *value == exercise.answer ? Mark::right : Mark::wrong;
}

}  // namespace quadlab::lessons
