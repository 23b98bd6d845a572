#include "engine/platform/input_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kernels/api/error.hpp"

namespace quadlab::platform {

InputFile::InputFile(const std::filesystem::path& path, std::stop_token stop) : stop_(std::move(stop)) {
    const bool standard = path == standard_stream;
    const std::string name = standard ? "standard input" : quoted(path);
    // Without O_NONBLOCK, opening a named pipe would wait for its writer where no stop reaches.
    const int number = standard ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (number < 0) throw_system_error("open", name);
    file_ = Descriptor(number, name);

    struct stat status{};
    if (fstat(number, &status) != 0) throw_system_error("examine", name);
    if (S_ISDIR(status.st_mode)) throw Error(name + " is a folder, not a file");
    if (S_ISREG(status.st_mode)) size_ = status.st_size;
    modified_ = status.st_mtim;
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

bool InputFile::has_changed() const {
    struct stat status{};
    if (!size_ || fstat(file_.number(), &status) != 0) return false;
    return size_ != static_cast<std::uint64_t>(status.st_size) || status.st_mtim.tv_sec != modified_.tv_sec ||
           status.st_mtim.tv_nsec != modified_.tv_nsec;
}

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
