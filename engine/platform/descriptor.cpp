#include "engine/platform/descriptor.hpp"

#include <fmt/format.h>

#include "engine/text/parse.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::platform {

void throw_system_error(std::string_view action, const std::string& name) {
    const int code = errno;
    throw Error(fmt::format("cannot {} {}: {}", action, name, std::generic_category().message(code)));
}

std::string quoted_name(std::string_view name) {
    std::string text = "'";
    text.reserve(name.size() + 2);
    for (const char byte : name) {
        const bool control = is_control(text.back(), byte);
        if (control && (byte & 0x80) != 0) text.pop_back();
        text += control ? '?' : byte;
    }
    return text + "'";
}

std::string quoted(const std::filesystem::path& path) { return quoted_name(path.string()); }

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    std::swap(name_, other.name_);
    std::swap(is_regular_, other.is_regular_);
    return *this;
}

std::optional<FileId> Descriptor::id() const {
    const FileStatus found = status();
    return found.size ? std::optional(found.id) : std::nullopt;
}

std::size_t Descriptor::read_at(std::uint64_t offset, std::span<std::uint8_t> buffer,
                                const std::stop_token& stop) const {
    std::size_t filled = 0;
    while (filled < buffer.size()) {
        throw_if_stopped(stop);
        const std::size_t count = read_some_at(offset + filled, buffer.subspan(filled));
        if (count == 0) break;
        filled += count;
    }
    return filled;
}

}  // namespace quadlab::platform
