// Fuzzes the readers of system files and of points.
#include "engine/systems/system_file.hpp"

#include <optional>

#include "engine/systems/field_text.hpp"
#include "engine/systems/point_text.hpp"
#include "kernels/api/error.hpp"
#include "tests/fuzz/support.hpp"

namespace quadlab::fuzz {
namespace {

std::optional<systems::MqSystem> try_system(const MemoryFile& file, bool takes_a_field) {
    try {
        platform::InputFile input(file.path());
        // The size chooses the field that is given, or none.
        const std::array<std::optional<systems::FiniteField>, 4> fields{
            {{}, {}, systems::FiniteField::of_prime(31), systems::FiniteField{gf2_7}}};
        return systems::read_system(input, {takes_a_field ? fields.at(input.size().value_or(0) % 4) : std::nullopt});
    } catch (const Error& error) {
        const std::string_view message = error.what();
        const auto says = [&](std::string_view words) { return message.find(words) != std::string_view::npos; };
        require(says(", column ") || says("binary file") || says("is empty"));
        return std::nullopt;
    }
}

/// The input is a point, a zero byte and a system, or a system alone.
void read_system_and_point(Bytes contents) {
    const std::size_t zero = text_of(contents).find('\0');
    const auto system = try_system(MemoryFile(contents.subspan(zero + 1)), true);
    if (!system) return;

    const MemoryFile copy;
    platform::OutputFile output(copy.path(), {});
    write_system(*system, output);
    const auto again = try_system(copy, false);
    require(again && again->field == system->field && again->packed.coefficients == system->packed.coefficients);

    try {
        const systems::Point point = parse_point(*system, text_of(contents).substr(0, zero));
        require(parse_point(*system, point_text(system->field, point)) == point);
        for (const Element value : evaluate(*system, point)) require(value < system->field.order());
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): refusing a point is fine.
    }
}

}  // namespace
}  // namespace quadlab::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    quadlab::fuzz::read_system_and_point({data, size});
    return 0;
}
