#include "engine/platform/identity.hpp"

#include <cstdio>

#include "engine/platform/windows/win32.hpp"

namespace quadlab::platform {
namespace {

std::optional<FileId> id_on_disk(const Descriptor& file) {
    if (!file.is_open() || GetFileType(handle_of(file)) != FILE_TYPE_DISK) return std::nullopt;
    return file.status().id;
}

std::optional<FileId> id_behind(const std::filesystem::path& path, std::FILE* standard) {
    return path == standard_stream ? id_on_disk(duplicate(_fileno(standard), {})) : id_of(path);
}

}  // namespace

bool writes_over(const std::filesystem::path& output, const std::filesystem::path& input) {
    const std::optional<FileId> id = id_behind(input, stdin);
    return id && id == id_behind(output, stdout);
}

bool is_same_input(const std::filesystem::path& first, const std::filesystem::path& second) {
    if (first == standard_stream && second == standard_stream)
        return GetFileType(GetStdHandle(STD_INPUT_HANDLE)) != FILE_TYPE_CHAR;
    const std::optional<FileId> id = id_behind(first, stdin);
    return id && id == id_behind(second, stdin);
}

// Opening a named pipe would use it up.
std::optional<FileId> id_of(const std::filesystem::path& path) {
    if (path == standard_stream || is_device(path)) return std::nullopt;
    return id_on_disk(open_existing(extended_path(path), FILE_READ_ATTRIBUTES, quoted(path)));
}

bool is_link(const std::filesystem::path& path) {
    const Descriptor file = open_existing(extended_path(path), FILE_READ_ATTRIBUTES, {}, FILE_FLAG_OPEN_REPARSE_POINT);
    return IsReparseTagNameSurrogate(reparse_tag(file)) != 0;
}

bool is_folder(const std::filesystem::path& path) {
    if (path == standard_stream || is_device(path)) return false;
    const DWORD attributes = GetFileAttributesW(extended_path(path).c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
}

// Windows also takes "notes\nul.txt" for a device. Nobody means that, and the result would be lost.
bool is_stream(const std::filesystem::path& output) {
    if (descriptor_behind(output) || output.extension() == memory_extension) return true;
    return is_device(output) && (output == output.stem() || output.generic_string().starts_with("//./"));
}

std::optional<int> descriptor_behind(const std::filesystem::path& output) {
    return output == standard_stream ? std::optional(_fileno(stdout)) : std::nullopt;
}

}  // namespace quadlab::platform
