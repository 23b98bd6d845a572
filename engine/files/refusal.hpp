// Why an encrypted file was not opened.
#pragma once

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

}  // namespace quadlab::files
