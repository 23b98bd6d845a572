// Random messages there and back, under a fresh key.
#pragma once

#include "engine/schemes/operation.hpp"

namespace quadlab::schemes {

struct Tally {
    std::size_t ok = 0;
    /// Decryption said that it had failed.
    std::size_t failed = 0;
    /// Decryption gave another message, or a signature was judged wrongly.
    std::size_t wrong = 0;
    /// The failed ones that came through when encrypted once more.
    std::size_t recovered = 0;
};

/// A signature must verify, and must not after a change to one bit of it or of its message.
Tally roundtrip(const KeyPair& key, std::size_t count, const DeviceChoice& device, Draw& chance,
                const std::stop_token& stop = {});

}  // namespace quadlab::schemes
