// A file's chunks through the cipher, from memory to memory, under keys that a test chooses.
#pragma once

#include "engine/files/chunk_stream.hpp"
#include "engine/platform/memory_file.hpp"

namespace quadlab::test {

inline std::string through_chunks(std::string_view input, const Parameters& parameters, const files::Keys& keys,
                                  const files::ChunkStream::Options& options = {}) {
    const platform::MemoryFile memory(bytes_of(input));
    platform::InputFile file(memory.path());
    files::ChunkStream stream(file, parameters, keys, options);
    std::string output;
    while (const std::optional<Bytes> piece = stream.next()) output += text_of(*piece);
    return output;
}

}  // namespace quadlab::test
