#include "engine/platform/descriptor.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <climits>

#include "engine/platform/work.hpp"

namespace quadlab::platform {

void throw_system_error(std::string_view action, const std::string& name) {
    const int code = errno;
    throw Error(fmt::format("cannot {} {}: {}", action, name, std::generic_category().message(code)));
}

std::string quoted(const std::filesystem::path& path) { return "'" + path.string() + "'"; }

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    std::swap(name_, other.name_);
    return *this;
}

Descriptor::~Descriptor() {
    if (is_open()) close(number_);
}

void Descriptor::wait_for(short event, const std::stop_token& stop) const {
    constexpr int milliseconds = 50;
    for (pollfd request{number_, event, 0};;) {
        throw_if_stopped(stop);
        const int ready = poll(&request, 1, milliseconds);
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
    const std::size_t most = fstat(number_, &status) == 0 && S_ISFIFO(status.st_mode) ? PIPE_BUF : bytes.size();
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
