// Why an encrypted file was not opened.
#pragma once

#include <cstdint>
#include <string>

#include "kernels/api/error.hpp"

namespace quadlab::files {

enum class Cause : std::uint8_t {
    not_a_quad_file,
    newer_version,
    incomplete_header,
    damaged_header,
    unsupported_parameters,
    cost_above_limit,
    needs_key_file,
    needs_passphrase,
    wrong_key,
    wrong_passphrase,
    cut_short,
    damaged_chunk,
    line_ends_changed,
    bad_archive,
};

class Refusal : public Error {
public:
    Refusal(Cause cause, const std::string& file, const std::string& reason)
        : Error(file + ": " + reason), cause_(cause), reason_offset_(file.size() + 2) {}

    Cause cause() const { return cause_; }
    /// The message without the file's name.
    std::string_view reason() const { return what() + reason_offset_; }

private:
    Cause cause_;
    std::size_t reason_offset_;
};

}  // namespace quadlab::files
