#include "engine/platform/descriptor.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <climits>

#include "engine/platform/work.hpp"
#include "engine/text/parse.hpp"

namespace quadlab::platform {

void throw_system_error(std::string_view action, const std::string& name) {
    const int code = errno;
    throw Error(fmt::format("cannot {} {}: {}", action, name, std::generic_category().message(code)));
}

std::string quoted(const std::filesystem::path& path) {
    std::string text = "'";
    text.reserve(path.native().size() + 2);
    for (const char byte : path.native()) {
        const bool control = is_control(text.back(), byte);
        if (control && (byte & 0x80) != 0) text.pop_back();
        text += control ? '?' : byte;
    }
    return text + "'";
}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    std::swap(name_, other.name_);
    std::swap(is_regular_, other.is_regular_);
    return *this;
}

Descriptor::~Descriptor() {
    if (is_open()) ::close(number_);
}

void Descriptor::close() {
    if (is_open() && ::close(std::exchange(number_, -1)) != 0 && errno != EINTR) throw_system_error("write", name_);
}

std::optional<FileId> Descriptor::id() const {
    struct stat status{};
    if (fstat(number_, &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    return FileId{status.st_dev, status.st_ino};
}

std::vector<std::string> Descriptor::list(const std::string& relative, const std::string& name) const {
    Descriptor folder(openat(number_, relative.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC | O_NOFOLLOW), name);
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(folder.is_open() ? fdopendir(folder.number_) : nullptr, closedir);
    if (!stream) throw_system_error("open", name);
    folder.number_ = -1;  // The stream owns it now.
    for (std::vector<std::string> names;;) {
        errno = 0;
        const dirent* const entry = readdir(stream.get());
        if (entry == nullptr && errno != 0) throw_system_error("read", name);
        if (entry == nullptr) return names;
        if (const std::string_view own = entry->d_name; own != "." && own != "..") names.emplace_back(own);
    }
}

void Descriptor::wait_for(short event, const std::stop_token& stop) const {
    constexpr int milliseconds = 50;
    for (pollfd request{number_, event, 0};;) {
        throw_if_stopped(stop);
        const int ready = is_regular_ ? 1 : poll(&request, 1, milliseconds);
        if (ready > 0) return;
        if (ready < 0 && errno != EINTR) throw_system_error("wait for", name_);
    }
}

std::size_t Descriptor::read_some(std::span<std::uint8_t> buffer, const std::stop_token& stop) const {
    while (true) {
        wait_for(POLLIN, stop);
        const ssize_t count = read(number_, buffer.data(), buffer.size());
        if (count >= 0) return static_cast<std::size_t>(count);
        if (errno != EINTR && errno != EAGAIN) throw_system_error("read", name_);
    }
}

void Descriptor::write_all(std::span<const std::uint8_t> bytes, const std::stop_token& stop) const {
    // A pipe that is ready has room for PIPE_BUF bytes. A longer write could block where no stop reaches.
    struct stat status{};
    const bool is_pipe = !is_regular_ && fstat(number_, &status) == 0 && S_ISFIFO(status.st_mode);
    const std::size_t most = is_pipe ? PIPE_BUF : bytes.size();
    while (!bytes.empty()) {
        wait_for(POLLOUT, stop);
        const ssize_t count = write(number_, bytes.data(), std::min(most, bytes.size()));
        if (count >= 0) {
            bytes = bytes.subspan(static_cast<std::size_t>(count));
        } else if (errno != EINTR && errno != EAGAIN) {
            throw_system_error("write", name_);
        }
    }
}

}  // namespace quadlab::platform
