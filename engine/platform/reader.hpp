// Bytes that are read once, in order.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace quadlab::platform {

class Reader {
public:
    virtual ~Reader() = default;

    /// The input's name for messages, in quotes if it is a path.
    virtual const std::string& name() const = 0;
    /// The bytes that are expected in all; empty if that is unknown.
    virtual std::optional<std::uint64_t> size() const = 0;
    virtual std::uint64_t position() const = 0;

    /// Fills the buffer unless the input ends first, and returns the number of bytes read.
    virtual std::size_t read(std::span<std::uint8_t> buffer) = 0;
    virtual bool at_end() = 0;
};

}  // namespace quadlab::platform
