#include "engine/text/parse.hpp"

#include <sodium.h>

#include <charconv>

namespace quadlab {

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    while (true) {
        const std::size_t end = text.find(separator);
        pieces.push_back(trim(text.substr(0, end)));
        if (end == std::string_view::npos) return pieces;
        text.remove_prefix(end + 1);
    }
}

std::optional<std::uint64_t> parse_number(std::string_view text, int base) {
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base);
    if (error != std::errc() || end != text.end()) return std::nullopt;
    return value;
}

std::optional<SecretBytes> parse_hex(std::string_view text) {
    if (text.empty() || text.size() % 2 != 0) return std::nullopt;
    SecretBytes bytes(text.size() / 2);
    if (sodium_hex2bin(bytes.data(), bytes.size(), text.data(), text.size(), nullptr, nullptr, nullptr) != 0) {
        return std::nullopt;
    }
    return bytes;
}

SecretBytes to_hex(Bytes bytes) {
    SecretBytes digits(2 * bytes.size() + 1);
    sodium_bin2hex(reinterpret_cast<char*>(digits.data()), digits.size(), bytes.data(), bytes.size());
    digits.pop_back();
    return digits;
}

std::string without_controls(std::string_view text, std::string_view kept) {
    std::string plain;
    for (const char byte : text) {
        const bool replaced =
            is_control(plain.empty() ? 0 : plain.back(), byte) && kept.find(byte) == std::string_view::npos;
        if (replaced && (byte & 0x80) != 0) plain.pop_back();
        plain += replaced ? ' ' : byte;
    }
    return plain;
}

}  // namespace quadlab
