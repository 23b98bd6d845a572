// A table as LaTeX floats. Without a package, LaTeX can neither scale a table nor break it across pages. So this file
// measures the text, and cuts the table into parts that fit the article class, whose text is 345 by 550 points.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/report/table.hpp"
#include "engine/text/parse.hpp"
#include "kernels/field/packing.hpp"

namespace quadlab {
namespace {

constexpr std::string_view float_start =
    "\\begin{table}[htp]\n\\fontsize{7}{8.5}\\selectfont\\frenchspacing\\raggedright\\setlength{\\tabcolsep}{2.5pt}\n";
// In points, and in lines of that font.
constexpr double page_width = 345;
constexpr double cell_padding = 5;
/// The two key columns and one more must fit at this width.
constexpr double widest_cell = 109;
constexpr std::size_t page_lines = 54;
/// A caption is set in the document's font, which is at most this much larger.
constexpr double caption_scale = 1.75;

bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

/// An upper bound, in Computer Modern at 7 points.
double points_of(char c) {
    if ((c & 0x80) != 0) return (c & 0x40) != 0 ? 8.1 : 0;
    if (is_one_of(c, " !',.:;[]fijl-")) return 2.7;
    if (is_one_of(c, "()rst")) return 3.2;
    if (is_one_of(c, "0123456789/acegoz")) return 4;
    if (is_one_of(c, "MW")) return 8.1;
    if (is_one_of(c, "BEFIJLPSZ^")) return 5.6;
    if (c >= 'A' && c <= 'Z') return 6.2;
    return is_one_of(c, "bdhknpquvxy") ? 4.5 : 6.6;
}

double points_of(std::string_view text) {
    double points = 0;
    for (const char c : text) points += points_of(c);
    return points;
}

/// Breaks after a space, and within a word that is too long for a line. The lines add up to the text.
std::vector<std::string_view> break_lines(std::string_view text, double width) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        std::size_t end = 0;
        for (double used = 0; end < text.size() && (used += points_of(text[end])) <= width;) ++end;
        if (const std::size_t space = text.rfind(' ', end); end < text.size() && space != std::string_view::npos)
            end = space + 1;
        lines.push_back(text.substr(0, end));
        text.remove_prefix(end);
    }
    return lines;
}

/// What QUAD Lab's own words need, and then what TeX would take for markup. After the end of a row, [ and * would be
/// its options.
constexpr std::array<std::pair<std::string_view, std::string_view>, 24> spellings{{{"⁰", "$^0$"},
                                                                                   {"¹", "$^1$"},
                                                                                   {"²", "$^2$"},
                                                                                   {"³", "$^3$"},
                                                                                   {"⁴", "$^4$"},
                                                                                   {"⁵", "$^5$"},
                                                                                   {"⁶", "$^6$"},
                                                                                   {"⁷", "$^7$"},
                                                                                   {"⁸", "$^8$"},
                                                                                   {"⁹", "$^9$"},
                                                                                   {"×", "$\\times$"},
                                                                                   {"µ", "$\\mu$"},
                                                                                   {"✓", "$\\surd$"},
                                                                                   {"\\", "\\textbackslash{}"},
                                                                                   {"^", "\\textasciicircum{}"},
                                                                                   {"~", "\\textasciitilde{}"},
                                                                                   {"<", "\\textless{}"},
                                                                                   {">", "\\textgreater{}"},
                                                                                   {"|", "\\textbar{}"},
                                                                                   {"`", "\\textasciigrave{}"},
                                                                                   {"\"", "\\texttt{\\char34}"},
                                                                                   {"[", "{[}"},
                                                                                   {"*", "{*}"},
                                                                                   {"--", "-{}-{}"}}};

std::string in_latex(std::string_view raw) {
    constexpr double longest_word = 90;
    const std::string plain = without_controls(raw);
    std::string escaped;
    double word = 0;
    for (std::string_view text = plain; !text.empty();) {
        word = is_one_of(text.front(), " -") ? 0 : word + points_of(text.front());
        if (word > longest_word && points_of(text.front()) != 0) escaped += "\\allowbreak{}";
        const std::size_t digits_end = std::min(text.size(), text.find_first_not_of("0123456789", 3));
        const auto* const found =
            std::ranges::find_if(spellings, [&](const auto& pair) { return text.starts_with(pair.first); });
        if (text.starts_with("(2^") && digits_end > 3 && digits_end <= 5) {
            escaped += fmt::format("($2^{{{}}}$", text.substr(3, digits_end - 3));
            text.remove_prefix(digits_end);
        } else {
            if (is_one_of(text.front(), "{}$&#_%")) escaped += '\\';
            escaped += found != spellings.end() ? found->second : text.substr(0, 1);
            // Two raised digits in a row become one exponent.
            if (const std::size_t end = escaped.size();
                end >= 8 && found - spellings.begin() < 10 && escaped.compare(end - 8, 2, "$^") == 0)
                escaped.replace(end - 8, 8, fmt::format("$^{{{}{}}}$", escaped[end - 6], escaped[end - 2]));
            text.remove_prefix(found != spellings.end() ? found->first.size() : 1);
        }
    }
    return escaped;
}

/// A piece of a float, and its height.
struct Block {
    std::string text;
    std::size_t lines = 1;
};

Block latex_row(const std::vector<Cell>& row, std::span<const std::size_t> columns) {
    Block block;
    for (const std::size_t i : columns) {
        const std::size_t lines = break_lines(row[i].text, widest_cell).size();
        block.lines = std::max(block.lines, lines);
        block.text += lines > 1 ? fmt::format("\\parbox[t]{{{}pt}}{{\\raggedright {}\\strut}}", widest_cell,
                                              in_latex(row[i].text))
                                : in_latex(row[i].text);
        block.text += i == columns.back() ? " \\\\\n" : " & ";
    }
    return block;
}

std::vector<double> column_points(const Table& table) {
    std::vector<double> widths;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        double width = points_of(table.columns[i].title);
        for (const std::vector<Cell>& row : table.rows) width = std::max(width, points_of(row[i].text));
        widths.push_back(std::min(width, widest_cell) + cell_padding);
    }
    return widths;
}

/// The tabular environments of one set of columns, each of up to `room` lines.
void add_tabulars(const Table& table, std::span<const std::size_t> columns, std::size_t room,
                  std::vector<Block>& tabulars) {
    std::string sides;
    std::vector<std::string> titles;
    for (const std::size_t i : columns) {
        sides += table.columns[i].is_number ? 'r' : 'l';
        titles.push_back(in_latex(table.columns[i].title));
    }
    // The parts of a long table get about the same height, so that the last is not a single row.
    std::vector<Block> rows;
    std::size_t lines = 0;
    for (const std::vector<Cell>& row : table.rows) lines += rows.emplace_back(latex_row(row, columns)).lines;
    if (lines != 0) room = std::min(room, 3 + divide_up(lines, divide_up(lines, room - 3)));
    for (auto row = rows.begin(); row != rows.end();) {
        Block tabular{
            fmt::format("\\begin{{tabular}}{{{}}}\n\\hline\n{} \\\\\n\\hline\n", sides, fmt::join(titles, " & ")), 2};
        for (const auto first = row; row != rows.end(); ++row) {
            if (row != first && tabular.lines + row->lines > room) break;
            tabular.text += row->text;
            tabular.lines += row->lines;
        }
        tabulars.push_back({tabular.text + "\\hline\n\\end{tabular}\n", tabular.lines});
    }
}

/// A note that is longer than a page becomes several paragraphs.
void add_paragraphs(std::string_view note, std::size_t room, std::vector<Block>& blocks) {
    const std::vector<std::string_view> lines = break_lines(note, page_width);
    for (std::size_t first = 0; first < lines.size(); first += room - 1) {
        const auto piece = std::span(lines).subspan(first, std::min(room - 1, lines.size() - first));
        blocks.push_back({in_latex({piece.front().begin(), piece.back().end()}) + "\n", piece.size() + 1});
    }
}

}  // namespace

std::vector<std::string> to_latex_floats(const Table& table) {
    const std::size_t caption_lines =
        1 + 2 * break_lines("Table 00: " + table.title, page_width / caption_scale).size();
    const std::size_t room = page_lines - std::min(caption_lines, page_lines - 8);
    std::vector<Block> blocks;
    for (const std::vector<std::size_t>& columns : split_columns(column_points(table), page_width))
        add_tabulars(table, columns, room, blocks);
    for (const std::string& note : table.all_notes()) add_paragraphs(note, room, blocks);

    std::vector<std::string> floats;
    for (auto block = blocks.begin(); block != blocks.end();) {
        std::string text = fmt::format("{}\\caption{{{}{}}}\n", float_start, in_latex(table.title),
                                       floats.empty() ? "" : " (continued)");
        for (std::size_t used = 0; block != blocks.end() && (used == 0 || used + block->lines <= room); ++block) {
            text += "\n\\medskip\n" + block->text;
            used += block->lines;
        }
        floats.push_back(text + "\\end{table}\n");
    }
    return floats;
}

}  // namespace quadlab
