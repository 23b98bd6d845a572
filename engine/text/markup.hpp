// A table of plain text, for pasting into documents. Nothing in it is ever taken for markup.
#pragma once

#include <string>
#include <vector>

namespace quadlab {

struct Sheet {
    struct Column {
        std::string heading;
        bool is_number = false;
    };

    std::string title;
    std::vector<Column> columns;
    /// Each has a cell for every column.
    std::vector<std::vector<std::string>> rows;
    /// Paragraphs below the table.
    std::vector<std::string> remarks;
};

std::string to_markdown(const Sheet& sheet);
/// It needs no package, beyond what non-ASCII text may need.
std::string to_latex(const Sheet& sheet);
/// Without the title.
std::string to_html(const Sheet& sheet);

}  // namespace quadlab
