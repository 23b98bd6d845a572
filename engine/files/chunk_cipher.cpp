#include "engine/files/chunk_cipher.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/files/refusal.hpp"

namespace quadlab::files {
namespace {

void add(std::span<std::uint8_t> data, Bytes keystream) {
    std::transform(data.begin(), data.end(), keystream.begin(), data.begin(), std::bit_xor<>());
}

}  // namespace

ChunkCipher::ChunkCipher(const Parameters& parameters, Keys keys, Execution execution, std::string file,
                         std::stop_token stop, Notify notify)
    : tag_key_(std::move(keys.chunks)),
      file_(std::move(file)),
      pads_(parameters, std::move(keys.quad), std::move(execution), std::move(notify), std::move(stop)) {}

crypto::Tag ChunkCipher::tag_of(const Chunks& chunks, std::size_t i, bool last) const {
    crypto::Nonce nonce{};
    const std::uint64_t index = chunks.first_index + i;
    for (std::size_t byte = 0; byte < sizeof index; ++byte)
        nonce[10 - byte] = static_cast<std::uint8_t>(index >> (8 * byte));
    nonce[11] = last ? 1 : 0;
    return crypto::authenticate(tag_key_, nonce, chunks.data(i));
}

void ChunkCipher::seal(const Chunks& chunks) {
    for (std::size_t i = 0; i < chunks.count(); ++i) {
        std::ranges::copy(tag_of(chunks, i, chunks.is_last(i)), chunks.tag(i).begin());
        add(chunks.data(i), pads_.for_writing(chunks.need(i)));
    }
}

bool ChunkCipher::try_open(const Chunks& chunks, std::size_t i, Bytes keystream, bool last) const {
    add(chunks.data(i), keystream);
    if (crypto::equal(tag_of(chunks, i, last), chunks.tag(i))) return true;
    add(chunks.data(i), keystream);
    return false;
}

void ChunkCipher::open(const Chunks& chunks) {
    for (std::size_t i = 0; i < chunks.count(); ++i) {
        if (try_open(chunks, i, pads_.for_reading(chunks.need(i)), chunks.is_last(i))) continue;
        // The fault may be this computer's rather than the file's.
        const Pad other = pads_.second_opinion();
        if (!try_open(chunks, i, other.bytes, chunks.is_last(i))) refuse(chunks, i, other.bytes);
        pads_.distrust();
    }
}

void ChunkCipher::refuse(const Chunks& chunks, std::size_t i, Bytes keystream) const {
    const std::uint64_t index = chunks.first_index + i;
    if (chunks.is_last(i) && try_open(chunks, i, keystream, false)) {
        throw Refusal(Cause::cut_short, file_, fmt::format("incomplete after chunk {}: the file was cut short", index));
    }
    throw Refusal(Cause::damaged_chunk, file_,
                  fmt::format("damaged or incomplete at chunk {}: the file has {} since it was encrypted", index,
                              chunks.is_last(i) ? "lost its end or changed" : "changed"));
}

}  // namespace quadlab::files
