// Whether a plaintext is exactly what a file or a folder holds now.
#pragma once

#include "engine/files/unpacker.hpp"
#include "kernels/api/error.hpp"

namespace quadlab::files {

/// The message names the first difference.
class Mismatch : public Error {
public:
    using Error::Error;
};

void require_same_file(const Unpacker::Source& plaintext, platform::InputFile& original);

/// Compares names, contents, the targets of links and the executable bit, but no times. It passes over the files with
/// the ignored ids. Returns the bytes of all files.
std::uint64_t require_same_folder(Unpacker& archive, const platform::InputFolder& original,
                                  std::vector<platform::FileId> ignored);

}  // namespace quadlab::files
