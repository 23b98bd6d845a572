#include "engine/files/names.hpp"

#include <algorithm>

#include "engine/platform/descriptor.hpp"
#include "engine/text/parse.hpp"

namespace quadlab::files {

namespace fs = std::filesystem;

bool has_suffix(const fs::path& path) { return std::ranges::equal(path.extension().string(), suffix, {}, ascii_lower); }

fs::path with_own_name(const fs::path& path) {
    fs::path named = path;
    while (named.has_relative_path() && named.has_parent_path() && (!named.has_filename() || named.filename() == "."))
        named = named.parent_path();
    if (named.filename() != "." && named.filename() != "..") return named;
    std::error_code error;
    const fs::path resolved = fs::canonical(named, error);
    return error ? named : resolved;
}

std::optional<fs::path> default_output(const fs::path& input, Direction direction) {
    if (input == platform::standard_stream) return input;
    if (direction == Direction::encrypt) return with_own_name(input).string().append(suffix);
    if (!has_suffix(input)) return std::nullopt;
    const fs::path output = fs::path(input).replace_extension();
    return output == platform::standard_stream ? "." / output : output;
}

fs::path free_output(const fs::path& input, Direction direction, Content content, const fs::path& folder) {
    const bool encrypting = direction == Direction::encrypt;
    const fs::path plain = encrypting ? with_own_name(input) : default_output(input, direction).value_or(input);
    const bool has_type = content == Content::file;
    for (int number = 1;; ++number) {
        fs::path name = (folder.empty() ? plain.parent_path() : folder) / (has_type ? plain.stem() : plain.filename());
        if (number > 1) name += " (" + std::to_string(number) + ")";
        if (has_type) name += plain.extension();
        if (encrypting) name += suffix;
        // Any other trouble with the name is reported when the file is created.
        if (std::error_code ignored; !fs::exists(fs::symlink_status(name, ignored))) return name;
    }
}

}  // namespace quadlab::files
