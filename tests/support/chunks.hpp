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
    stream.drain([&](Bytes piece, bool /*is_last*/) { output += text_of(piece); });
    return output;
}

/// An encrypted file with any plaintext, under a key. Its salt is fixed, and its parameters are the quickest.
inline std::string sealed_as(files::Content content, std::string_view plaintext, const files::Secret& key) {
    files::Header header{.parameters = {gf2_8, 20, 20}, .content = content};
    const files::Keys keys = derive_keys(header, key);
    std::ranges::copy(keys.header_tag, header.tag.begin());
    return std::string(text_of(serialise(header))) +
           through_chunks(plaintext, header.parameters, keys, {.execution = {.threads = 1}});
}

}  // namespace quadlab::test
