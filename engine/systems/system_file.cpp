#include "engine/systems/system_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/systems/field_text.hpp"
#include "engine/text/parse.hpp"
#include "engine/text/unicode.hpp"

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
MqSystem read_header(Lines& lines) {
    MqSystem system;
    Shape& shape = system.packed.shape;
    for (std::string_view line = lines.next(); !line.starts_with('*'); line = lines.next()) {
        const std::size_t colon = line.find(':');
        if (colon == std::string_view::npos)
            throw Error("expected a header line like 'Galois Field : GF(2)', or a row of stars");
        const std::string name = squeezed(line.substr(0, colon));
        const std::string_view value = trim(line.substr(colon + 1));
        if (name == "galoisfield") {
            system.field = parse_field_text(value);
            shape.field = system.field.packing;
        }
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
    return system;
}

void read_row(std::string_view line, std::size_t row, FiniteField field, System& system) {
    const Shape& shape = system.shape;
    const bool closed = line.ends_with(';');
    if (closed) line.remove_suffix(1);
    system.coefficients.resize(divide_up((row + 1) * shape.terms() * shape.field.bits, word_bits));

    const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
    std::size_t count = 0;
    for (const char* first = line.begin(); first != line.end(); ++count) {
        const char* const last = std::find_if(first, line.end(), is_blank);
        const Element coefficient = parse_element(field, {first, last});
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

MqSystem read_system(platform::InputFile& file) {
    Lines lines(file);
    try {
        MqSystem system = read_header(lines);
        const std::size_t rows = system.polynomials();
        for (std::size_t row = 0; row < rows; ++row) {
            const std::string_view line = lines.next();
            if (line.empty()) throw Error(fmt::format("the file ends after {} of its {} rows", row, rows));
            read_row(line, row, system.field, system.packed);
        }
        if (!lines.next().empty()) throw Error(fmt::format("there are more rows than the {} of the header", rows));
        return system;
    } catch (const Error& error) {
        throw Error(
            fmt::format("{}, line {}: {}", file.name(), std::max<std::size_t>(1, lines.number()), error.what()));
    }
}

System read_binary_system(platform::InputFile& file) {
    MqSystem system = read_system(file);
    if (system.field.odd_prime == 0) return std::move(system.packed);
    throw Error(
        fmt::format("{}: {} is not a binary field, which keystream needs", file.name(), field_text(system.field)));
}

Point read_point(platform::InputFile& file, const MqSystem& system) {
    std::vector<std::uint8_t> bytes(std::size_t{1} << 20);
    bytes.resize(file.read(bytes));
    try {
        if (!file.at_end()) throw Error("it is larger than 1 MiB, so it is no answer");
        const std::optional<SecretBytes> text = decode_text(bytes);
        if (!text) throw Error("it is not text");
        return parse_point(system, text_of(*text));
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", file.name(), error.what()));
    }
}

void write_system(const MqSystem& system, platform::OutputFile& file, std::uint64_t seed) {
    const Shape& shape = system.packed.shape;
    file.write(bytes_of(
        fmt::format("Galois Field : {}\nNumber of variables (n) : {}\nNumber of polynomials (m) : {}\nSeed : {}\n"
                    "Order : graded reverse lex order\n\n*********************\n",
                    field_text(system.field), shape.variables, shape.polynomials, seed)));
    for (std::size_t row = 0; row < shape.polynomials; ++row) {
        std::string line;
        for (std::size_t term = 0; term < shape.terms(); ++term) {
            append_element(line, system.field, system.packed.coefficient(row, term));
            line += ' ';
        }
        file.write(bytes_of(line + ";\n"));
    }
}

}  // namespace quadlab::systems
