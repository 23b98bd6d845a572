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
};

class Refusal : public Error {
public:
    Refusal(Cause cause, const std::string& file, const std::string& reason)
        : Error(file + ": " + reason), cause_(cause) {}

    Cause cause() const { return cause_; }

private:
    Cause cause_;
};

}  // namespace quadlab::files
