// A quick hash, XXH3, for telling whether data is the same. It guards against accidents, and is no MAC. Its seed is
// random for each process, so fingerprints are never stored.
#pragma once

#include <memory>

#include "engine/text/bytes.hpp"

namespace quadlab {

/// `above` chains one fingerprint to another, as for the parts of a path.
std::uint64_t fingerprint_of(std::string_view text, std::uint64_t above = 0);

/// The result does not depend on where the bytes were cut into pieces. The bytes that it holds back are wiped.
class Fingerprint {
public:
    /// The bytes are hashed in blocks of this size, so that threads can share a file.
    static constexpr std::uint64_t block_bytes = 1 << 18;
    static std::uint64_t hash_of_block(Bytes block);

    Fingerprint();
    Fingerprint(Fingerprint&&) noexcept;
    ~Fingerprint();

    void add(Bytes bytes);
    /// The same as adding a whole block with that hash. Only whole blocks may have been added before.
    void add_block(std::uint64_t hash);
    void add(std::uint64_t number);
    /// With its length, so that it cannot run into the next.
    void add_text(std::string_view text);

    /// Returns the fingerprint of all that was added, and starts again.
    std::uint64_t take();

private:
    struct State;
    /// Returns the hash of the bytes since the last whole block, and forgets them.
    std::uint64_t end_block();

    SecretVector<State> state_;
    std::uint64_t filled_ = 0;
    std::uint64_t whole_blocks_ = 0;
};

}  // namespace quadlab
