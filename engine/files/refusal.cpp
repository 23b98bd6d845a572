#include "engine/files/refusal.hpp"

#include <fmt/format.h>

#include "engine/files/pad.hpp"
#include "engine/platform/descriptor.hpp"
#include "engine/text/units.hpp"

namespace quadlab::files {
namespace {

std::string describe_damage(Damaged::Kind kind, std::uint64_t sound_bytes) {
    using Kind = Damaged::Kind;
    if (kind == Kind::header) return "the file is damaged in its header";
    const std::string place =
        sound_bytes == 0 ? "near its start" : "after " + format_size(static_cast<double>(sound_bytes));
    return fmt::format("the file is {} {}",
                       kind == Kind::cut     ? "cut short"
                       : kind == Kind::chunk ? "damaged"
                                             : "damaged or cut short",
                       place);
}

/// The chunk's number is for those who read the format.
Damaged damage_in_body(const std::string& file, Damaged::Kind kind, std::uint64_t index) {
    const bool is_after = kind == Damaged::Kind::cut;
    const std::uint64_t sound_bytes = (index + (is_after ? 1 : 0)) * chunk_size;
    return {file, fmt::format("{} ({} chunk {})", describe_damage(kind, sound_bytes), is_after ? "after" : "at", index),
            kind, sound_bytes};
}

}  // namespace

Damaged Damaged::at_chunk(const std::string& file, std::uint64_t index, bool is_last) {
    return damage_in_body(file, is_last ? Kind::last_chunk : Kind::chunk, index);
}

Damaged Damaged::cut_after(const std::string& file, std::uint64_t index) {
    return damage_in_body(file, Kind::cut, index);
}

std::string Damaged::plain_words() const { return describe_damage(kind_, sound_bytes_); }

UnsafeEntry::UnsafeEntry(const std::string& file, std::string_view path, std::string_view what)
    : Refusal(file,
              fmt::format("the folder in it is unsafe: {} is {}", platform::quoted_name(path.substr(0, 200)), what)) {}

}  // namespace quadlab::files
