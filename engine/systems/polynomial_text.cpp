#include "engine/systems/polynomial_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/systems/field_text.hpp"
#include "engine/text/parse.hpp"

namespace quadlab::systems {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z') || c == '_'; }

/// The length of the name at the start of a text, with any numbers in brackets after it.
std::size_t name_length(std::string_view text) {
    std::size_t end = 0;
    while (end < text.size() && (is_letter(text[end]) || is_digit(text[end]))) ++end;
    while (end < text.size() && (text[end] == '(' || text[end] == '[')) {
        const std::size_t close = text.find_first_not_of("0123456789, ", end + 1);
        if (close == std::string_view::npos || text[close] != (text[end] == '(' ? ')' : ']')) break;
        end = close + 1;
    }
    return end;
}

bool is_name(std::string_view text) { return !text.empty() && is_letter(text[0]) && name_length(text) == text.size(); }

/// Bosphorus starts a comment with "c ". No polynomial has a word after that, or a row of signs.
bool is_bosphorus_comment(std::string_view line) {
    if (!line.starts_with("c ") && !line.starts_with("c\t")) return false;
    const std::string_view rest = trim(line.substr(1));
    return rest.find_first_of("+-*^,;=]") != 0 || rest.starts_with("--") || rest.starts_with("===") ||
           rest.starts_with("***");
}

class Parser {
public:
    Parser(Lines& lines, const ReadOptions& options) : lines_(lines), options_(options), field_(options.field) {}

    MqSystem run() {
        read_heading();
        const bool is_list = accept("[");
        for (; !rest_.empty() && !(is_list && rest_.starts_with(']')); ++rows_) {
            if (rows_ == max_polynomials) throw Error(fmt::format("there are over {} polynomials", max_polynomials));
            read_sum(false);
            if (!starts_line_ && (accept("==") || accept("="))) read_sum(true);
            const bool has_comma = accept(",") || accept(";");
            has_comma_at_line_end_ = has_comma_at_line_end_ || (has_comma && starts_line_);
            if (!has_comma && starts_line_ && rest_.starts_with('-')) minus_rows_.push_back(rows_ + 1);
            if (!has_comma && !starts_line_ && !rest_.starts_with(']'))
                refuse("'+', '-', '*' or the end of a polynomial");
        }
        if (is_list && !accept("]")) refuse("']'");
        accept(";");
        if (!rest_.empty()) refuse("the end of the file");
        if (rows_ == 0 || names_.empty()) throw Error("there is no polynomial with a variable");
        if (has_comma_at_line_end_) join_minus_rows();
        return build();
    }

private:
    static constexpr std::uint16_t no_variable = 0xFFFF;

    struct Summand {
        std::uint32_t row;
        Element coefficient;
        std::array<std::uint16_t, 2> variables;
    };

    std::string_view next_line() {
        std::string_view line = lines_.next();
        for (; is_bosphorus_comment(line) || (has_comments_ && line == "c"); line = lines_.next()) has_comments_ = true;
        return line;
    }

    /// Moves past a token, and on to the next line if it was the last of its own.
    void advance(std::size_t length) {
        rest_ = trim(rest_.substr(length));
        starts_line_ = rest_.empty();
        if (starts_line_) rest_ = next_line();
        if (!rest_.empty()) lines_.point_at(rest_);
    }

    bool accept(std::string_view token) {
        if (!rest_.starts_with(token)) return false;
        advance(token.size());
        return true;
    }

    [[noreturn]] void refuse(std::string_view expected) const {
        if (rest_.starts_with('('))
            throw Error("brackets are not multiplied out: write the polynomial as a sum of terms");
        std::size_t length = std::min<std::size_t>(rest_.size(), 20);
        while (length < rest_.size() && (rest_[length] & 0xC0) == 0x80) ++length;
        throw Error(fmt::format("expected {}, but {}", expected,
                                rest_.empty() ? "the file ends" : fmt::format("found '{}'", rest_.substr(0, length))));
    }

    /// A line of names, and a line with the prime. One name alone is a polynomial, unless the prime follows.
    void read_heading() {
        advance(0);
        const std::string first(rest_);
        std::vector<std::string_view> names = split(first, ',');
        if (names.size() > 1 && names.back().empty()) names.pop_back();
        if (!std::ranges::all_of(names, is_name)) return;
        for (const std::string_view name : names) {
            if (const std::size_t known = names_.size(); variable(name) != known)
                throw Error(fmt::format("'{}' is named twice", name));
        }
        advance(rest_.size());
        const std::optional<std::uint64_t> prime = parse_number(rest_);
        if (prime.value_or(1) != 1) {
            if (prime == 0) throw Error("characteristic 0 is not supported: the field must be finite");
            field_ = agreed_field(parse_field_text(fmt::format("GF({})", rest_), {}), options_);
            advance(rest_.size());
        } else if (names.size() == 1 || rest_.empty()) {
            for (; rows_ < names.size(); ++rows_)
                summands_.push_back({rows_, 1, {variable(names[rows_]), no_variable}});
            return;
        }
        is_declared_ = true;
    }

    std::uint16_t variable(std::string_view name) {
        const auto [place, is_new] = numbers_.try_emplace(name_key(name), names_.size());
        if (!is_new) return place->second;
        if (is_declared_) throw Error(fmt::format("'{}' is not among the names on the first line", name.substr(0, 40)));
        if (names_.size() == max_variables) throw Error(fmt::format("there are over {} variables", max_variables));
        names_.emplace_back(name);
        return place->second;
    }

    /// The field, for something that would not be written over GF(2).
    FiniteField field_for(std::string_view what) const {
        if (field_) return *field_;
        throw FieldNeeded(fmt::format("the file does not name its field, and {} suggests that it is not GF(2)", what));
    }

    /// It stops at a line that starts with a minus sign, which may be the next polynomial.
    void read_sum(bool is_right_side) {
        for (bool is_first = true;; is_first = false) {
            if (!is_first && starts_line_ && rest_.starts_with('-')) return;
            bool is_negative = is_right_side;
            if (!is_first && !rest_.starts_with('+') && !rest_.starts_with('-')) return;
            for (; rest_.starts_with('+') || rest_.starts_with('-'); advance(1)) {
                if (rest_.starts_with('-')) field_for("a minus sign"), is_negative = !is_negative;
            }
            Summand summand = read_product();
            if (is_negative && field_) summand.coefficient = field_->negate(summand.coefficient);
            if (summands_.size() == max_written_terms) throw Error("there are over 50 million terms");
            summands_.push_back(summand);
        }
    }

    Summand read_product() {
        Summand summand{rows_, 1, {no_variable, no_variable}};
        const Lines::Place start = lines_.place;
        std::size_t degree = 0;
        for (bool more = true; more;) {
            if (!rest_.empty() && is_digit(rest_[0])) {
                summand.coefficient = field_.value_or(FiniteField()).multiply(summand.coefficient, read_number());
                more = accept("*") || (!starts_line_ && is_letter(rest_[0]));
                continue;
            }
            if (rest_.empty() || !is_letter(rest_[0])) refuse("a number or a variable");
            const std::uint16_t index = variable(rest_.substr(0, name_length(rest_)));
            advance(name_length(rest_));
            for (std::uint64_t power = read_power(); power > 0; --power) {
                if (degree == 2) {
                    lines_.place = start;
                    throw Error("this term has a degree above 2, and only quadratic systems are read");
                }
                summand.variables.at(degree++) = index;
            }
            more = accept("*");
        }
        return summand;
    }

    std::string_view digits() const { return rest_.substr(0, rest_.find_first_not_of("0123456789")); }

    std::uint64_t read_power() {
        if (!rest_.starts_with('^') && !rest_.starts_with("**")) return 1;
        const Lines::Place sign = lines_.place;
        accept("^") || accept("**");
        if (digits().empty()) refuse("an exponent");
        const std::uint64_t power = parse_number(digits()).value_or(3);
        const Lines::Place own = std::exchange(lines_.place, sign);
        if (power <= 2) field_for("a power");
        lines_.place = own;
        advance(digits().size());
        return power;
    }

    /// Over a prime field it may have any size. Over a binary one, its bits are the element's.
    Element read_number() {
        const bool is_hex = rest_.starts_with("0x") && field_ && !field_->is_prime();
        const std::string_view text = is_hex ? rest_.substr(0, name_length(rest_)) : digits();
        const std::optional<std::uint64_t> number = is_hex ? parse_number(text.substr(2), 16) : parse_number(text);
        auto value = static_cast<Element>(number.value_or(2));
        if (number.value_or(2) > 1) {
            const FiniteField field = field_for("a coefficient above 1");
            if (field.is_prime()) {
                value = 0;
                for (const char digit : text)
                    value = static_cast<Element>((10 * value + (digit - '0')) % field.order());
            } else if (number.value_or(field.order()) >= field.order()) {
                throw Error(fmt::format("'{}' is not an element of {}", text.substr(0, 40), field_text(field)));
            }
            has_bit_patterns_ = has_bit_patterns_ || (!field.is_prime() && !is_hex);
        }
        advance(text.size());
        return value;
    }

    /// Where commas end the polynomials, such a row goes on with the one before.
    void join_minus_rows() {
        for (Summand& summand : summands_)
            summand.row -=
                static_cast<std::uint32_t>(std::ranges::upper_bound(minus_rows_, summand.row) - minus_rows_.begin());
        rows_ -= static_cast<std::uint32_t>(minus_rows_.size());
    }

    MqSystem build() const {
        const std::size_t n = names_.size();
        const FiniteField field = field_.value_or(FiniteField());
        if (count_terms(n) * rows_ * field.packing.bits > std::size_t{8} << 30)
            throw Error("with all its zero coefficients, the system would take more than the limit of 1 GiB");
        MqSystem system = zero_system(field, n, rows_);
        std::vector<std::size_t> places(n);
        for (const auto& [key, index] : numbers_) {
            places[index] = is_declared_ ? index : system.names.size();
            system.names.push_back(names_[is_declared_ ? system.names.size() : index]);
        }
        const auto place = [&](std::uint16_t index) { return index == no_variable ? n : places[index]; };
        for (const auto& [row, coefficient, variables] : summands_)
            system.add(row, Term::of(place(variables[0]), place(variables[1])).index(), coefficient);
        if (!field_) options_.notify("the file does not name its field, so it is taken as GF(2)");
        if (has_bit_patterns_) options_.notify("a coefficient is read as the bits of an element, so 3 is x + 1");
        return system;
    }

    Lines& lines_;
    const ReadOptions& options_;
    std::optional<FiniteField> field_;
    /// What is left of the current line. It is empty only at the end of the file.
    std::string_view rest_;
    bool starts_line_ = true;
    bool has_comments_ = false, is_declared_ = false, has_comma_at_line_end_ = false, has_bit_patterns_ = false;
    std::vector<std::string> names_;
    std::map<std::string, std::uint16_t> numbers_;
    std::vector<Summand> summands_;
    std::uint32_t rows_ = 0;
    /// The rows that start a line with a minus sign, and have no comma before them.
    std::vector<std::uint32_t> minus_rows_;
};

}  // namespace

MqSystem read_polynomials(Lines& lines, const ReadOptions& options) { return Parser(lines, options).run(); }

std::string name_key(std::string_view name) {
    std::string key;
    for (std::size_t i = 0; i < name.size();) {
        const std::size_t end = std::min(name.size(), name.find_first_not_of("0123456789", i));
        if (end == i) {
            if (is_letter(name[i++])) key += name[i - 1];
            continue;
        }
        if (key.ends_with('_')) key.pop_back();
        key += fmt::format("{:0>20}", name.substr(i, end - i));
        i = end;
    }
    return key;
}

}  // namespace quadlab::systems
