#include "engine/methods/multiply.hpp"

#include <fmt/format.h>

#include "engine/methods/compiling.hpp"
#include "engine/methods/conformance.hpp"
#include "engine/text/field_names.hpp"
#include "engine/text/parse.hpp"

namespace quadlab {
namespace {

Element parse_element(Field field, std::string_view text, std::size_t line) {
    const bool prefixed = text.starts_with("0x") || text.starts_with("0X");
    const auto value = parse_number(text.substr(prefixed ? 2 : 0), 16);
    if (value && *value <= field.ones()) return static_cast<Element>(*value);
    throw Error(fmt::format("line {}: '{}' is not an element of GF({}): expected hex from 0 to {:x}", line,
                            text.substr(0, 40), to_string(field), field.ones()));
}

std::unique_ptr<Multiplier> load_multiplier(const Placement& placement, Field field) {
    auto multiplier = placement.method->load<MultiplierFactory>(vetted(placement, field).device, field);
    if (placement.device.kind != DeviceKind::cpu) {
        SeededRandom random(1);
        check_multiplier(*placement.method, *multiplier, ProductSample(field, 10'000, random));
    }
    return multiplier;
}

}  // namespace

Operands parse_operands(Field field, std::string_view text) {
    constexpr std::string_view blanks = " \t";
    Operands operands;
    std::size_t number = 0;
    for (const std::string_view line : split(text, '\n')) {
        ++number;
        if (line.empty()) continue;
        const std::size_t gap = line.find_first_of(blanks);
        const std::string_view second = gap == std::string_view::npos ? "" : trim(line.substr(gap));
        if (second.empty() || second.find_first_of(blanks) != std::string_view::npos) {
            throw Error(fmt::format("line {}: expected two hex elements with a space between them", number));
        }
        operands.a.push_back(parse_element(field, line.substr(0, gap), number));
        operands.b.push_back(parse_element(field, second, number));
    }
    return operands;
}

std::vector<Element> multiply(Field field, const Operands& operands, const Placement& placement,
                              const std::stop_token& stop) {
    std::vector<Element> products(operands.a.size());
    if (products.empty()) return products;
    const auto multiplier =
        run_compiling(placement.device, [placement, field] { return load_multiplier(placement, field); }, stop);
    constexpr std::size_t piece = 1 << 16;
    for (std::size_t first = 0; first < products.size(); first += piece) {
        throw_if_stopped(stop);
        const std::size_t count = std::min(piece, products.size() - first);
        multiplier->set_operands({&operands.a[first], count}, {&operands.b[first], count});
        multiplier->multiply(stop);
        multiplier->get_products({&products[first], count});
    }
    return products;
}

}  // namespace quadlab
