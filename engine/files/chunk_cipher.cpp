#include "engine/files/chunk_cipher.hpp"

#include <algorithm>

namespace quadlab::files {

crypto::Tag ChunkCipher::tag_of(ChunkPlace place, Bytes plaintext) const {
    crypto::Nonce nonce{};
    for (std::size_t byte = 0; byte < sizeof place.index; ++byte)
        nonce[10 - byte] = static_cast<std::uint8_t>(place.index >> (8 * byte));
    nonce[11] = place.is_last ? 1 : 0;
    return crypto::authenticate(tag_key_, nonce, plaintext);
}

void ChunkCipher::seal(ChunkPlace place, Bytes plaintext, const Pad& pad, std::span<std::uint8_t> stored) const {
    pad.add_to(place.index, plaintext, stored);
    std::ranges::copy(tag_of(place, plaintext), stored.last(tag_size).begin());
}

bool ChunkCipher::open(ChunkPlace place, Bytes stored, const Pad& pad, std::span<std::uint8_t> plaintext) const {
    pad.add_to(place.index, stored.first(plaintext.size()), plaintext);
    return crypto::equal(tag_of(place, plaintext), stored.last(tag_size));
}

}  // namespace quadlab::files
