// Results go to standard output; messages and progress go to standard error.
#pragma once

#include <string>
#include <vector>

#include "engine/bench/json.hpp"
#include "engine/report/table.hpp"

namespace quadlab::cli {

/// Throws an Error if the output cannot be written.
void print(std::string_view text);
void print_json(const Json& value);

/// A paragraph, in lines of up to 120 bytes.
void print_wrapped(std::string_view text);

/// On a terminal, a table that is too wide is cut into parts.
void print_table(const Table& table);

/// A listing with aligned columns. The first row is the heading.
using Rows = std::vector<std::vector<std::string>>;
void print_rows(const Rows& table);

/// A line on standard error, after the program's name.
void report(std::string_view message);

/// One line that rewrites itself, and is erased at the end. It shows on a terminal only.
class StatusLine {
public:
    StatusLine() = default;
    StatusLine(const StatusLine&) = delete;
    StatusLine& operator=(const StatusLine&) = delete;
    ~StatusLine() { show(""); }

    void show(const std::string& text);

private:
    std::string shown_;
};

}  // namespace quadlab::cli
