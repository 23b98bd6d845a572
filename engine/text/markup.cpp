#include "engine/text/markup.hpp"

#include <fmt/format.h>

#include <functional>

namespace quadlab {
namespace {

using Cells = std::vector<std::string>;

/// A control character becomes a space, so that text stays on its line.
std::string escape(std::string_view text, std::string (*spell)(char)) {
    std::string escaped;
    for (const char c : text) escaped += static_cast<unsigned char>(c) < ' ' || c == 0x7F ? " " : spell(c);
    return escaped;
}

bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

std::string in_markdown(char c) { return is_one_of(c, "\\`*_[]<>|#~&$") ? std::string{'\\', c} : std::string{c}; }

std::string in_latex(char c) {
    switch (c) {
        case '\\': return "\\textbackslash{}";
        case '^': return "\\textasciicircum{}";
        case '~': return "\\textasciitilde{}";
        case '<': return "\\textless{}";
        case '>': return "\\textgreater{}";
        case '|': return "\\textbar{}";
        case '`': return "\\textasciigrave{}";
        case '"': return "\\texttt{\\char34}";
        // After the end of a row, these would be its options.
        case '[':
        case '*': return {'{', c, '}'};
        default: return is_one_of(c, "{}$&#_%") ? std::string{'\\', c} : std::string{c};
    }
}

std::string in_html(char c) { return is_one_of(c, "<>&\"") ? fmt::format("&#{};", int{c}) : std::string{c}; }

Cells for_columns(const Sheet& sheet, const std::function<std::string(const Sheet::Column&)>& make) {
    Cells cells;
    for (const Sheet::Column& column : sheet.columns) cells.push_back(make(column));
    return cells;
}

std::string join_cells(Cells cells, std::string (*spell)(char), std::string_view separator) {
    for (std::string& cell : cells) cell = escape(cell, spell);
    return fmt::to_string(fmt::join(cells, separator));
}

}  // namespace

std::string to_markdown(const Sheet& sheet) {
    const auto line = [](const Cells& cells) { return "| " + join_cells(cells, in_markdown, " | ") + " |\n"; };
    std::string text = "### " + escape(sheet.title, in_markdown) + "\n\n";
    text += line(for_columns(sheet, &Sheet::Column::heading));
    text += line(for_columns(sheet, [](const Sheet::Column& column) { return column.is_number ? "---:" : "---"; }));
    for (const Cells& row : sheet.rows) text += line(row);
    for (const std::string& remark : sheet.remarks) text += "\n" + escape(remark, in_markdown) + "\n";
    return text;
}

std::string to_latex(const Sheet& sheet) {
    const auto line = [](const Cells& cells) { return join_cells(cells, in_latex, " & ") + " \\\\\n"; };
    const Cells sides = for_columns(sheet, [](const Sheet::Column& column) { return column.is_number ? "r" : "l"; });
    std::string text =
        fmt::format("\\begin{{table}}\n\\caption{{{}}}\n\\footnotesize\n\\begin{{tabular}}{{{}}}\n\\hline\n",
                    escape(sheet.title, in_latex), fmt::join(sides, ""));
    text += line(for_columns(sheet, &Sheet::Column::heading)) + "\\hline\n";
    for (const Cells& row : sheet.rows) text += line(row);
    text += "\\hline\n\\end{tabular}\n";
    for (const std::string& remark : sheet.remarks) text += "\n" + escape(remark, in_latex) + "\n";
    return text + "\\end{table}\n";
}

std::string to_html(const Sheet& sheet) {
    const auto line = [&](const Cells& cells, std::string_view tag) {
        std::string row = "<tr>";
        for (std::size_t i = 0; i < cells.size(); ++i) {
            row +=
                fmt::format("<{0} {1}>{2}</{0}>", tag, sheet.columns[i].is_number ? "align=right nowrap" : "align=left",
                            escape(cells[i], in_html));
        }
        return row + "</tr>\n";
    };
    std::string text =
        "<table width=100%><thead>" + line(for_columns(sheet, &Sheet::Column::heading), "th") + "</thead>";
    for (const Cells& row : sheet.rows) text += line(row, "td");
    text += "</table>\n";
    for (const std::string& remark : sheet.remarks) text += "<p>" + escape(remark, in_html) + "</p>\n";
    return text;
}

}  // namespace quadlab
