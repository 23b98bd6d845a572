// Numbers and hex as users type them. The result is empty if the text is anything else.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/text/bytes.hpp"

namespace quadlab {

std::string_view trim(std::string_view text);

constexpr char ascii_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// The pieces between separators, trimmed.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The name of each of the items, such as for a list of choices.
template <class Items, class Name>
std::vector<std::string> names_of(const Items& items, const Name& name) {
    std::vector<std::string> names;
    names.reserve(std::size(items));
    for (const auto& item : items) names.emplace_back(std::invoke(name, item));
    return names;
}

/// Digits alone: no sign, no prefix and no space.
std::optional<std::uint64_t> parse_number(std::string_view text, int base = 10);

/// Pairs of hex digits in either case, in constant time.
std::optional<SecretBytes> parse_hex(std::string_view text);

/// Lower case, in constant time.
SecretBytes to_hex(Bytes bytes);
/// The digits are not wiped, so the bytes must be no secret.
inline std::string hex_text(Bytes bytes) { return std::string(text_of(to_hex(bytes))); }

/// Whether a byte of UTF-8, after the one before it, completes a control character.
constexpr bool is_control(std::uint8_t before, std::uint8_t byte) {
    return byte < ' ' || byte == 0x7F || (before == 0xC2 && byte >= 0x80 && byte <= 0x9F);
}

/// Replaces each control character with a space, except for those in `kept`.
std::string without_controls(std::string_view text, std::string_view kept = {});

}  // namespace quadlab
