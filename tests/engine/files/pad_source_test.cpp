#include "engine/files/pad_source.hpp"

#include <gtest/gtest.h>

#include "tests/support/support.hpp"

namespace quadlab::files {
namespace {

// Batches end at multiples of 256 chunks. An input may be shorter or longer than it said, or not say.
TEST(PadSource, ServesEachChunkItsOwnStreamWhateverItWasToldToExpect) {
    const Parameters parameters{gf2_8, 20, 20};
    const SecretBytes key(20, 7);
    constexpr std::size_t chunks = 530;
    Cipher cipher(parameters);
    SecretBytes starts(chunks * 20);
    cipher.open({key, 0, chunks}, place(*find_method("quad-reference"), {}, 1)).read(starts);

    for (const std::optional<std::uint64_t> expected : {std::optional<std::uint64_t>(), {530}, {3}, {300}, {100'000}}) {
        PadSource pads(parameters, key, {.device = {DeviceKind::cpu}, .threads = 1}, {}, {});
        const std::size_t piece = pads.expect(expected);
        for (std::size_t index = 0; index < chunks; ++index) {
            const std::size_t end = std::min(chunks, (index / piece + 1) * piece);
            const Bytes stream = pads.for_writing({index, chunk_size, end - index, end == chunks});
            ASSERT_GE(stream.size(), chunk_size);
            ASSERT_EQ(test::hex(stream.first(20)), test::hex(Bytes(starts).subspan(20 * index, 20)))
                << "chunk " << index << " of an expected " << expected.value_or(0);
        }
    }
}

}  // namespace
}  // namespace quadlab::files
