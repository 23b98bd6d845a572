#include "engine/platform/input_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "kernels/api/error.hpp"

namespace quadlab::platform {
namespace {

Descriptor open_for_reading(const std::filesystem::path& path) {
    const bool standard = path == standard_stream;
    std::string name = standard ? "standard input" : quoted(path);
    // Without O_NONBLOCK, opening a named pipe would wait for its writer where no stop reaches.
    const int number = standard ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (number < 0) throw_system_error("open", name);
    return {number, std::move(name)};
}

/// A program can put the time of modification back, but not the time of change.
std::array<std::int64_t, 5> stamp_of(const struct stat& status) {
    return {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_ctim.tv_sec,
            status.st_ctim.tv_nsec};
}

}  // namespace

InputFile::InputFile(const std::filesystem::path& path, std::stop_token stop)
    : InputFile(open_for_reading(path), std::move(stop)) {
    if (!size_ || path != standard_stream) return;
    start_ = std::clamp<std::int64_t>(lseek(file_.number(), 0, SEEK_CUR), 0, static_cast<std::int64_t>(*size_));
    *size_ -= start_;
}

InputFile::InputFile(Descriptor file, std::stop_token stop) : file_(std::move(file)), stop_(std::move(stop)) {
    struct stat status{};
    if (fstat(file_.number(), &status) != 0) throw_system_error("examine", name());
    if (S_ISDIR(status.st_mode)) throw Error(name() + " is a folder, not a file");
    if (S_ISREG(status.st_mode)) {
        size_ = status.st_size;
        file_.mark_regular();
    }
    stamp_ = stamp_of(status);
}

std::optional<SecretBytes> InputFile::read_rest(std::size_t limit) {
    constexpr std::size_t block = 1 << 20;
    if (size_ > position_ + limit) return std::nullopt;
    SecretBytes bytes;
    while (!at_end()) {
        const std::size_t size = bytes.size();
        if (size == limit) return std::nullopt;
        bytes.resize(std::min(size + block, limit));
        bytes.resize(size + read(std::span(bytes).subspan(size)));
    }
    return bytes;
}

std::optional<std::uint64_t> InputFile::size_if_touched() const {
    struct stat status{};
    if (!size_ || fstat(file_.number(), &status) != 0 || stamp_of(status) == stamp_) return std::nullopt;
    return std::max<std::int64_t>(0, status.st_size - start_);
}

void InputFile::rewind() {
    if (lseek(file_.number(), start_, SEEK_SET) < 0) throw_system_error("read", name());
    position_ = 0;
    peeked_.reset();
    ended_ = false;
}

void InputFile::forget_cache() const { posix_fadvise(file_.number(), 0, 0, POSIX_FADV_DONTNEED); }

std::size_t InputFile::read(std::span<std::uint8_t> buffer) {
    std::size_t filled = 0;
    if (peeked_ && !buffer.empty()) {
        buffer[filled++] = *peeked_;
        peeked_.reset();
    }
    while (filled < buffer.size() && !ended_) {
        const std::size_t count = file_.read_some(buffer.subspan(filled), stop_);
        ended_ = count == 0;
        filled += count;
    }
    position_ += filled;
    return filled;
}

bool InputFile::at_end() {
    if (!peeked_ && !ended_) {
        std::uint8_t byte = 0;
        ended_ = file_.read_some({&byte, 1}, stop_) == 0;
        if (!ended_) peeked_ = byte;
    }
    return ended_;
}

}  // namespace quadlab::platform
