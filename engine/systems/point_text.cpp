#include "engine/systems/point_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "engine/systems/field_text.hpp"
#include "engine/systems/polynomial_text.hpp"
#include "engine/text/parse.hpp"
#include "engine/text/units.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::systems {
namespace {

std::string_view without_brackets(std::string_view text) {
    text = trim(text);
    for (const std::string_view pair : {"[]", "()", "{}"}) {
        if (!text.starts_with(pair[0])) continue;
        if (!text.ends_with(pair[1]))
            throw Error(fmt::format("it starts with '{}', and does not end with '{}'", pair[0], pair[1]));
        return without_brackets(text.substr(1, text.size() - 2));
    }
    return text;
}

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> words;
    for (std::size_t first = text.find_first_not_of(separators); first != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, first);
        words.push_back(text.substr(first, end - first));
        first = text.find_first_not_of(separators, end);
    }
    return words;
}

std::string variable_name(const MqSystem& system, std::size_t i, std::size_t first_number = 1) {
    return system.names.empty() ? fmt::format("x{}", i + first_number) : system.names[i];
}

/// Variables without names count from x1, or from x0 if the answer has one.
Point parse_assignments(const MqSystem& system, std::string_view text) {
    const std::vector<std::string_view> words = words_of(without_brackets(text), ",; \t\r\n=:");
    if (words.size() % 2 != 0) throw Error("expected a name and a value for each variable, such as x1 = 5");
    std::map<std::string, std::size_t> places;
    for (std::size_t i = 0; i < words.size(); i += 2) {
        if (!places.emplace(name_key(words[i]), i).second)
            throw Error(fmt::format("'{}' has two values", words[i].substr(0, 40)));
    }
    const std::size_t first_number = places.contains(name_key("x0")) ? 0 : 1;
    Point point;
    for (std::size_t i = 0; i < system.variables(); ++i) {
        const std::string name = variable_name(system, i, first_number);
        const auto found = places.extract(name_key(name));
        if (!found) throw Error(fmt::format("there is no value for {}", name));
        point.push_back(parse_element(system.field, words[found.mapped() + 1]));
    }
    if (!places.empty())
        throw Error(fmt::format("the system has no variable '{}'", words[places.begin()->second].substr(0, 40)));
    return point;
}

}  // namespace

std::string point_text(FiniteField field, std::span<const Element> point) {
    std::string text = "[";
    for (const Element element : point) {
        if (text.size() > 1) text += ", ";
        append_element(text, field, element);
    }
    return text + "]";
}

Point parse_vector(FiniteField field, std::string_view text) {
    Point point;
    for (const std::string_view word : words_of(without_brackets(text), ", \t\r\n"))
        point.push_back(parse_element(field, word));
    return point;
}

Point parse_point(const MqSystem& system, std::string_view text) {
    std::string plain;
    for (const std::string_view line : words_of(text, "\r\n")) plain.append(line.substr(0, line.find('#'))) += '\n';
    if (plain.find_first_of("=:") != std::string::npos) return parse_assignments(system, plain);
    Point point = parse_vector(system.field, plain);
    if (point.size() == system.variables()) return point;
    throw Error(fmt::format("the point has {}, but the system has {}", format_count(point.size(), "element"),
                            format_count(system.variables(), "variable")));
}

std::string list_variables(const MqSystem& system) {
    constexpr std::size_t most = 12;
    const std::size_t n = system.variables();
    std::vector<std::string> names(std::min(n, most));
    for (std::size_t i = 0; i < names.size(); ++i)
        names[i] = n > most && i == most - 2 ? "..." : variable_name(system, i == most - 1 ? n - 1 : i);
    return fmt::to_string(fmt::join(names, ", "));
}

}  // namespace quadlab::systems
