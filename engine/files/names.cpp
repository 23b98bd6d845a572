#include "engine/files/names.hpp"

#include "engine/platform/descriptor.hpp"

namespace quadlab::files {

namespace fs = std::filesystem;

std::optional<fs::path> default_output(const fs::path& input, Direction direction) {
    if (input == platform::standard_stream) return input;
    if (direction == Direction::encrypt) return input.string().append(suffix);
    if (input.extension() != suffix) return std::nullopt;
    const fs::path output = fs::path(input).replace_extension();
    return output == platform::standard_stream ? "." / output : output;
}

fs::path free_output(const fs::path& input, Direction direction) {
    const bool encrypting = direction == Direction::encrypt;
    const fs::path plain = encrypting ? input : default_output(input, direction).value_or(input);
    for (int number = 1;; ++number) {
        fs::path name = plain.parent_path() / plain.stem();
        if (number > 1) name += " (" + std::to_string(number) + ")";
        name += plain.extension();
        if (encrypting) name += suffix;
        // Any other trouble with the name is reported when the file is created.
        if (std::error_code ignored; !fs::exists(fs::symlink_status(name, ignored))) return name;
    }
}

}  // namespace quadlab::files
