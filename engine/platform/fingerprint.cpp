#include "engine/platform/fingerprint.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/platform/crypto.hpp"

namespace quadlab {
namespace {

std::uint64_t fingerprint_seed() {
    static const std::uint64_t seed = [] {
        std::array<std::uint8_t, 8> bytes{};
        crypto::fill_random(bytes);
        return std::bit_cast<std::uint64_t>(bytes);
    }();
    return seed;
}

// XXH3 mixes the seed of a short text in by an XOR, so a chain does not pass through the seed.
std::uint64_t chained(std::uint64_t hash, std::uint64_t above) {
    const std::array<std::uint64_t, 2> both{hash, above};
    return XXH3_64bits(both.data(), sizeof both);
}

}  // namespace

struct Fingerprint::State {
    XXH3_state_t hash;
};

std::uint64_t fingerprint_of(std::string_view text, std::uint64_t above) {
    return chained(Fingerprint::hash_of_block(bytes_of(text)), above);
}

std::uint64_t Fingerprint::hash_of_block(Bytes block) {
    return XXH3_64bits_withSeed(block.data(), block.size(), fingerprint_seed());
}

Fingerprint::Fingerprint() : state_(1) { XXH3_64bits_reset_withSeed(&state_[0].hash, fingerprint_seed()); }
Fingerprint::Fingerprint(Fingerprint&&) noexcept = default;
Fingerprint::~Fingerprint() = default;

void Fingerprint::add(Bytes bytes) {
    while (!bytes.empty()) {
        const std::size_t count = std::min<std::uint64_t>(bytes.size(), block_bytes - filled_);
        XXH3_64bits_update(&state_[0].hash, bytes.data(), count);
        bytes = bytes.subspan(count);
        filled_ += count;
        if (filled_ == block_bytes) add_block(end_block());
    }
}

void Fingerprint::add_block(std::uint64_t hash) { whole_blocks_ = chained(hash, whole_blocks_); }

void Fingerprint::add(std::uint64_t number) { add(std::bit_cast<std::array<std::uint8_t, 8>>(number)); }

void Fingerprint::add_text(std::string_view text) {
    add(text.size());
    add(bytes_of(text));
}

std::uint64_t Fingerprint::take() { return chained(end_block(), std::exchange(whole_blocks_, 0)); }

std::uint64_t Fingerprint::end_block() {
    filled_ = 0;
    const std::uint64_t result = XXH3_64bits_digest(&state_[0].hash);
    XXH3_64bits_reset_withSeed(&state_[0].hash, fingerprint_seed());
    return result;
}

}  // namespace quadlab
