#include "app/cli/console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "engine/platform/descriptor.hpp"
#include "engine/platform/terminal.hpp"

namespace quadlab::cli {
namespace {

/// In characters: UTF-8 continuation bytes take no room.
std::size_t width(std::string_view text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

/// Stored text may come from anywhere, and must not steer the terminal.
std::string without_controls(std::string_view text) {
    std::string plain(text);
    std::ranges::replace_if(plain, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    return plain;
}

}  // namespace

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        platform::throw_system_error("write", "standard output");
    }
}

void print_json(const Json& value) { print(to_text(value, 2) + "\n"); }

void print_wrapped(std::string_view text) {
    constexpr std::size_t line_bytes = 120;
    for (std::string_view indent; !text.empty(); indent = "  ") {
        const std::size_t room = line_bytes - indent.size();
        const std::size_t end = std::min(text.size(), text.size() <= room ? room : text.rfind(' ', room));
        print(fmt::format("{}{}\n", indent, without_controls(text.substr(0, end))));
        text.remove_prefix(std::min(text.size(), end + 1));
    }
}

void print_table(const Table& table) {
    // A row's last cell widens no column, so a short row may end in a long remark.
    std::vector<std::size_t> widths;
    for (const auto& row : table) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], width(row[i]));
    }
    std::string text;
    for (const auto& row : table) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            text += without_controls(row[i]);
            if (i + 1 < row.size()) text.append(widths[i] + 2 - width(row[i]), ' ');
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    print(text);
}

void report(std::string_view message) { std::cerr << "quadlab-cli: " + std::string(message) + "\n"; }

void StatusLine::show(const std::string& text) {
    if (text == shown_ || !platform::stderr_is_terminal()) return;
    std::cerr << "\r" + text + "\x1B[K";
    shown_ = text;
}

}  // namespace quadlab::cli
