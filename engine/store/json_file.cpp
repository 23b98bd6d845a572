#include "engine/store/json_file.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "engine/text/unicode.hpp"

namespace quadlab::store {
namespace {

/// Copying a value recurses, so its depth must be bounded. The parser's own hook for that takes quadratic time.
bool is_shallow(std::string_view json) {
    constexpr int most = 32;
    int depth = 0;
    bool quoted = false;
    for (std::size_t i = 0; i < json.size() && depth <= most; ++i) {
        const char c = json[i];
        if (c == '\\') ++i;
        if (c == '"') quoted = !quoted;
        if (!quoted && (c == '[' || c == '{')) ++depth;
        if (!quoted && (c == ']' || c == '}')) --depth;
    }
    return depth <= most;
}

}  // namespace

Json read_json(platform::InputFile& file, std::size_t max_mebibytes) {
    const std::optional<SecretBytes> bytes = file.read_rest(max_mebibytes << 20);
    if (!bytes) throw Error(fmt::format("it is larger than {} MiB", max_mebibytes));
    return parse_json(*bytes);
}

Json parse_json(Bytes bytes) {
    const std::optional<SecretBytes> text = decode_text(bytes);
    if (!text) throw Error("it is not text");
    if (!is_shallow(text_of(*text))) throw Error("it is nested too deeply");
    try {
        return Json::parse(text_of(*text));
    } catch (const Json::parse_error& error) {
        throw Error(fmt::format("it is not JSON, or was cut short (at byte {})", error.byte));
    }
}

}  // namespace quadlab::store
