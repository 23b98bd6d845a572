// Why an encrypted file was not opened.
#pragma once

#include <cstdint>
#include <string>

#include "kernels/api/error.hpp"

namespace quadlab::files {

class Refusal : public Error {
public:
    Refusal(const std::string& file, const std::string& reason)
        : Error(file + ": " + reason), reason_offset_(file.size() + 2) {}

    /// The message without the file's name.
    std::string_view reason() const { return what() + reason_offset_; }

private:
    std::size_t reason_offset_;
};

/// The file does not start with the magic.
class NotEncrypted : public Refusal {
public:
    using Refusal::Refusal;
};

/// The file has changed since it was encrypted, in a way that may leave something to salvage.
class Damaged : public Refusal {
public:
    enum class Kind : std::uint8_t { header, chunk, last_chunk, cut };

    /// `sound_bytes` of the plaintext come before the damage.
    Damaged(const std::string& file, const std::string& reason, Kind kind, std::uint64_t sound_bytes = 0)
        : Refusal(file, reason), kind_(kind), sound_bytes_(sound_bytes) {}

    static Damaged at_chunk(const std::string& file, std::uint64_t index, bool is_last);
    /// The file ends with that chunk, which is not its last.
    static Damaged cut_after(const std::string& file, std::uint64_t index);

    std::uint64_t sound_bytes() const { return sound_bytes_; }
    /// "the file is damaged after 7.90 MiB".
    std::string plain_words() const;

private:
    Kind kind_;
    std::uint64_t sound_bytes_;
};

/// An entry of a folder could reach outside it, or stand for another one.
class UnsafeEntry : public Refusal {
public:
    UnsafeEntry(const std::string& file, std::string_view path, std::string_view what);

    /// "'../a' is a path that leaves the folder".
    std::string_view fault() const { return reason().substr(reason().find(": ") + 2); }
};

}  // namespace quadlab::files
