#include "engine/platform/descriptor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstring>

#include "engine/platform/linux/naming.hpp"
#include "engine/platform/work.hpp"

namespace quadlab::platform {
namespace {

void wait_for(const Descriptor& file, short event, const std::stop_token& stop) {
    constexpr int milliseconds = 50;
    for (pollfd request{file.number(), event, 0};;) {
        throw_if_stopped(stop);
        const int ready = file.is_regular() ? 1 : poll(&request, 1, milliseconds);
        if (ready > 0) return;
        if (ready < 0 && errno != EINTR) throw_system_error("wait for", file.name());
    }
}

}  // namespace

Descriptor open_for_reading(const std::filesystem::path& path, Writers /*writers*/) {
    const bool standard = path == standard_stream;
    std::string name = standard ? "standard input" : quoted(path);
    // Without O_NONBLOCK, opening a named pipe would wait for its writer where no stop reaches.
    const int number = standard ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (number < 0) throw_system_error("open", name);
    return {number, std::move(name)};
}

Descriptor::~Descriptor() {
    if (is_open()) ::close(number_);
}

void Descriptor::close() {
    if (is_open() && ::close(std::exchange(number_, -1)) != 0 && errno != EINTR) throw_system_error("write", name_);
}

FileStatus Descriptor::status() const {
    struct stat status{};
    if (fstat(number_, &status) != 0) throw_system_error("examine", name_);
    return to_status(status);
}

Attributes Descriptor::attributes() const {
    if (const ssize_t size = flistxattr(number_, nullptr, 0); size == 0 || (size < 0 && errno == ENOTSUP)) return {};
    // Linux allows neither a longer list nor a longer value. Clearing them for each file would cost more than the
    // calls.
    thread_local std::vector<char> names(XATTR_LIST_MAX);
    thread_local std::vector<char> value(XATTR_SIZE_MAX);
    const ssize_t size = flistxattr(number_, names.data(), names.size());
    if (size < 0) throw_system_error("read the attributes of", name_);
    Attributes attributes;
    for (const char* name = names.data(); name < names.data() + size; name += std::strlen(name) + 1) {
        if (!std::string_view(name).starts_with(attribute_prefix)) continue;
        const ssize_t bytes = fgetxattr(number_, name, value.data(), value.size());
        if (bytes < 0 && errno != ENODATA) throw_system_error("read the attributes of", name_);
        if (bytes >= 0) attributes[name].assign(value.data(), bytes);
    }
    return attributes;
}

bool Descriptor::is_terminal() const { return isatty(number_) != 0; }

std::int64_t Descriptor::offset() const { return lseek(number_, 0, SEEK_CUR); }

void Descriptor::seek(std::int64_t offset) const {
    if (lseek(number_, offset, SEEK_SET) < 0) throw_system_error("read", name_);
}

void Descriptor::forget_cache() const { posix_fadvise(number_, 0, 0, POSIX_FADV_DONTNEED); }

std::size_t Descriptor::read_some(std::span<std::uint8_t> buffer, const std::stop_token& stop) const {
    while (true) {
        wait_for(*this, POLLIN, stop);
        const ssize_t count = read(number_, buffer.data(), buffer.size());
        if (count >= 0) return static_cast<std::size_t>(count);
        if (errno != EINTR && errno != EAGAIN) throw_system_error("read", name_);
    }
}

std::size_t Descriptor::read_some_at(std::uint64_t offset, std::span<std::uint8_t> buffer) const {
    while (true) {
        const ssize_t count = pread(number_, buffer.data(), buffer.size(), static_cast<off_t>(offset));
        if (count >= 0) return static_cast<std::size_t>(count);
        if (errno != EINTR) throw_system_error("read", name_);
    }
}

void Descriptor::write_all(std::span<const std::uint8_t> bytes, const std::stop_token& stop) const {
    // A pipe that is ready has room for PIPE_BUF bytes. A longer write could block where no stop reaches.
    struct stat status{};
    const bool is_pipe = !is_regular_ && fstat(number_, &status) == 0 && S_ISFIFO(status.st_mode);
    const std::size_t most = is_pipe ? PIPE_BUF : bytes.size();
    while (!bytes.empty()) {
        wait_for(*this, POLLOUT, stop);
        const ssize_t count = write(number_, bytes.data(), std::min(most, bytes.size()));
        if (count >= 0) {
            bytes = bytes.subspan(static_cast<std::size_t>(count));
        } else if (errno != EINTR && errno != EAGAIN) {
            throw_system_error("write", name_);
        }
    }
}

}  // namespace quadlab::platform
