#include "engine/files/rereading.hpp"

#include <algorithm>

#include "engine/platform/workers.hpp"
#include "kernels/field/packing.hpp"

namespace quadlab::files {
namespace {

struct Block {
    SecretBytes bytes;
    std::uint64_t hash = 0;
    std::future<void> done;
};

}  // namespace

// The helpers take neighbouring blocks, so a spinning disk still reads from front to back.
Reread reread(const ReadAt& read, std::uint64_t most, std::size_t helpers,
              const std::function<void(std::size_t)>& count) {
    constexpr std::uint64_t block_bytes = Fingerprint::block_bytes;
    const std::uint64_t blocks = divide_up(most, block_bytes);
    if (blocks < 2 * helpers || helpers == 1) helpers = 0;
    std::vector<Block> ring(std::max<std::size_t>(1, 2 * helpers));
    Workers workers(helpers);
    Fingerprint fingerprint;
    std::uint64_t bytes = 0;
    for (std::uint64_t ordered = 0, taken = 0; taken < blocks; ++taken) {
        for (; ordered < std::min<std::uint64_t>(blocks, taken + ring.size()); ++ordered) {
            Block& block = ring[ordered % ring.size()];
            block.done = workers.submit([&read, &block, most, position = ordered * block_bytes] {
                block.bytes.resize(std::min(Fingerprint::block_bytes, most - position));
                block.bytes.resize(read(position, block.bytes));
                block.hash = Fingerprint::hash_of_block(block.bytes);
            });
        }
        Block& block = ring[taken % ring.size()];
        block.done.get();
        bytes += block.bytes.size();
        count(block.bytes.size());
        if (block.bytes.size() < block_bytes) {
            fingerprint.add(block.bytes);
            break;
        }
        fingerprint.add_block(block.hash);
    }
    return {fingerprint.take(), bytes};
}

}  // namespace quadlab::files
