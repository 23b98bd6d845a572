#include "engine/systems/system_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/systems/field_text.hpp"
#include "engine/text/parse.hpp"

namespace quadlab::systems {
namespace {

/// The lines that are not blank, trimmed.
class Lines {
public:
    explicit Lines(platform::InputFile& file) : file_(file) {}

    /// The line last read; after the end, the file's last.
    std::size_t number() const { return number_; }

    /// Empty at the end. Valid until the next call.
    std::string_view next() {
        while (true) {
            std::size_t end = buffer_.find('\n', start_);
            while (end == std::string::npos && !file_.at_end()) end = read_more();
            if (start_ >= buffer_.size()) return {};
            end = std::min(end, buffer_.size());
            std::string_view line = std::string_view(buffer_).substr(start_, end - start_);
            start_ = end + 1;
            if (++number_ == 1 && line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
            if (line.find('\0') != std::string_view::npos) throw Error("it is not plain text: save the file as UTF-8");
            line = trim(line);
            if (line.find('\r') != std::string_view::npos) throw Error("lines must end in LF or CRLF, not in CR alone");
            if (!line.empty()) return line;
        }
    }

private:
    /// Returns the position of the first line end.
    std::size_t read_more() {
        constexpr std::size_t block = 1 << 20;
        buffer_.erase(0, std::exchange(start_, 0));
        const std::size_t size = buffer_.size();
        if (size > 16 * block) throw Error("the next line is longer than the limit of 16 MiB");
        buffer_.resize(size + block);
        buffer_.resize(size + file_.read({reinterpret_cast<std::uint8_t*>(&buffer_[size]), block}));
        return buffer_.find('\n', size);
    }

    platform::InputFile& file_;
    std::string buffer_;
    std::size_t start_ = 0;
    std::size_t number_ = 0;
};

std::size_t parse_count(std::string_view text, const char* what, std::size_t limit) {
    const auto count = parse_number(text);
    if (count && *count >= 1 && *count <= limit) return *count;
    throw Error(fmt::format("the number of {} must be from 1 to {}, not '{}'", what, limit, text.substr(0, 40)));
}

/// Reads up to the row of stars. Other entries, such as the seed, are passed over.
Shape read_shape(Lines& lines) {
    Shape shape;
    for (std::string_view line = lines.next(); !line.starts_with('*'); line = lines.next()) {
        const std::size_t colon = line.find(':');
        if (colon == std::string_view::npos)
            throw Error("expected a header line like 'Galois Field : GF(2)', or a row of stars");
        const std::string name = squeezed(line.substr(0, colon));
        const std::string_view value = trim(line.substr(colon + 1));
        if (name == "galoisfield") shape.field = parse_field_text(value);
        if (name.starts_with("numberofvariables")) shape.variables = parse_count(value, "variables", max_variables);
        if (name.starts_with("numberofpolynomials") || name.starts_with("numberofequations")) {
            shape.polynomials = parse_count(value, "polynomials", max_polynomials);
        }
        if (name == "order" && !squeezed(value).starts_with("gradedreverselex")) {
            throw Error("the terms must be in graded reverse lex order");
        }
    }
    if (shape.field.bits == 0) throw Error("the header lacks 'Galois Field'");
    if (shape.variables == 0) throw Error("the header lacks 'Number of variables (n)'");
    if (shape.polynomials == 0) throw Error("the header lacks 'Number of polynomials (m)'");
    return shape;
}

Element parse_coefficient(Field field, std::string_view text) {
    // A prime field's coefficients are decimal, and taken modulo the prime.
    const auto value = parse_number(text, field == gf2 ? 10 : 16);
    if (value && (field == gf2 || *value <= field.ones())) return static_cast<Element>(*value) & field.ones();
    throw Error(fmt::format("'{}' is not an element of {}", text.substr(0, 40), field_text(field)));
}

void read_row(std::string_view line, std::size_t row, System& system) {
    const Shape& shape = system.shape;
    const bool closed = line.ends_with(';');
    if (closed) line.remove_suffix(1);
    system.coefficients.resize(divide_up((row + 1) * shape.terms() * shape.field.bits, word_bits));

    const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
    std::size_t count = 0;
    for (const char* first = line.begin(); first != line.end(); ++count) {
        const char* const last = std::find_if(first, line.end(), is_blank);
        const Element coefficient = parse_coefficient(shape.field, {first, last});
        if (count < shape.terms())
            add_element(shape.field, system.coefficients, row * shape.terms() + count, coefficient);
        first = std::find_if_not(last, line.end(), is_blank);
    }
    if (count != shape.terms()) {
        throw Error(
            fmt::format("the row has {} coefficients, but n = {} needs {}", count, shape.variables, shape.terms()));
    }
    if (!closed) throw Error("the row does not end in ';'");
}

}  // namespace

System read_system(platform::InputFile& file) {
    Lines lines(file);
    try {
        System system{read_shape(lines)};
        const std::size_t rows = system.shape.polynomials;
        for (std::size_t row = 0; row < rows; ++row) {
            const std::string_view line = lines.next();
            if (line.empty()) throw Error(fmt::format("the file ends after {} of its {} rows", row, rows));
            read_row(line, row, system);
        }
        if (!lines.next().empty()) throw Error(fmt::format("there are more rows than the {} of the header", rows));
        return system;
    } catch (const Error& error) {
        throw Error(
            fmt::format("{}, line {}: {}", file.name(), std::max<std::size_t>(1, lines.number()), error.what()));
    }
}

void write_system(const System& system, platform::OutputFile& file) {
    const Shape& shape = system.shape;
    file.write(bytes_of(
        fmt::format("Galois Field : {}\nNumber of variables (n) : {}\nNumber of polynomials (m) : {}\nSeed : 0\n"
                    "Order : graded reverse lex order\n\n*********************\n",
                    field_text(shape.field), shape.variables, shape.polynomials)));
    for (std::size_t row = 0; row < shape.polynomials; ++row) {
        std::string line;
        for (std::size_t term = 0; term < shape.terms(); ++term) {
            const Element coefficient = system.coefficient(row, term);
            for (std::size_t digit = divide_up(shape.field.bits, 4); digit-- > 0;) {
                line += "0123456789abcdef"[(coefficient >> (4 * digit)) & 15];
            }
            line += ' ';
        }
        file.write(bytes_of(line + ";\n"));
    }
}

}  // namespace quadlab::systems
