#include "engine/files/rereading.hpp"

#include <gtest/gtest.h>

#include "engine/platform/input_file.hpp"
#include "engine/platform/memory_file.hpp"
#include "tests/support/support.hpp"

namespace quadlab::files {
namespace {

constexpr std::size_t block = Fingerprint::block_bytes;

Reread reread_text(std::string_view text, std::uint64_t most, std::size_t helpers) {
    const platform::MemoryFile memory(bytes_of(text));
    const platform::InputFile file(memory.path());
    std::uint64_t counted = 0;
    const Reread result = reread(std::bind_front(&platform::InputFile::read_at, &file), most, helpers,
                                 [&](std::size_t bytes) { counted += bytes; });
    EXPECT_EQ(counted, result.bytes);
    return result;
}

std::uint64_t fingerprint_in_odd_pieces(std::string_view text) {
    Fingerprint fingerprint;
    for (std::size_t first = 0; first < text.size(); first += 100'003)
        fingerprint.add(bytes_of(text.substr(first, 100'003)));
    return fingerprint.take();
}

TEST(Rereading, AgreesWithTheFirstReadingWhereverTheFileEnds) {
    for (const std::size_t size : {std::size_t{0}, block - 1, block, 13 * block, 13 * block + 1}) {
        const std::string text = test::pattern(size);
        for (const std::size_t most : {size / 2, size, size + 1, size + 20 * block}) {
            for (const std::size_t helpers : {0, 3}) {
                const Reread result = reread_text(text, most, helpers);
                EXPECT_EQ(result.bytes, std::min(size, most));
                EXPECT_EQ(result.fingerprint, fingerprint_in_odd_pieces(text.substr(0, most))) << size << ' ' << most;
            }
        }
    }
}

TEST(Rereading, SeesAChangeInAnyBlockAndInTheirOrder) {
    constexpr std::size_t blocks = 8;
    std::set<std::uint64_t> seen;
    for (std::size_t changed = 0; changed <= blocks + 1; ++changed) {
        std::string text(blocks * block + 9, 'a');
        if (changed <= blocks) text[changed * block + 5] = 'b';
        seen.insert(reread_text(text, text.size(), 3).fingerprint);
    }
    EXPECT_EQ(seen.size(), blocks + 2);
}

}  // namespace
}  // namespace quadlab::files
