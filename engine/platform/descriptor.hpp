// An owned file descriptor, with the waiting and the error messages that every file shares.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <stop_token>
#include <string>
#include <utility>

namespace quadlab::platform {

/// The path that stands for standard input or output.
inline constexpr const char* standard_stream = "-";

/// Throws an Error like "cannot read 'a.txt': Permission denied", from errno.
[[noreturn]] void throw_system_error(std::string_view action, const std::string& name);

/// A path in quotes, for messages.
std::string quoted(const std::filesystem::path& path);

class Descriptor {
public:
    Descriptor() = default;
    /// Takes over `number`. Messages call it `name`.
    Descriptor(int number, std::string name) : number_(number), name_(std::move(name)) {}
    Descriptor(Descriptor&& other) noexcept
        : number_(std::exchange(other.number_, -1)), name_(std::move(other.name_)) {}
    Descriptor& operator=(Descriptor&& other) noexcept;
    ~Descriptor();

    int number() const { return number_; }
    bool is_open() const { return number_ >= 0; }
    const std::string& name() const { return name_; }

    /// Waits for at least one byte; returns 0 at the end.
    std::size_t read_some(std::span<std::uint8_t> buffer, const std::stop_token& stop) const;
    void write_all(std::span<const std::uint8_t> bytes, const std::stop_token& stop) const;

private:
    void wait_for(short event, const std::stop_token& stop) const;

    int number_ = -1;
    std::string name_;
};

}  // namespace quadlab::platform
