#include <gmock/gmock.h>

#include "engine/files/refusal.hpp"
#include "engine/methods/conformance.hpp"
#include "tests/support/chunks.hpp"
#include "tests/support/support.hpp"

namespace quadlab::files {
namespace {

using test::through_chunks;

const Parameters small_suite{gf2_8, 20, 20};
const Keys chosen_keys{{}, SecretBytes(20, 1), SecretBytes(32, 2)};

/// The first bytes of consecutive streams, by the reference method.
SecretBytes reference_starts(Iv first, std::size_t streams, std::size_t bytes) {
    SecretBytes starts(streams * bytes);
    Cipher(small_suite)
        .open({chosen_keys.quad, first, streams}, place(*find_method("quad-reference"), {}, 1))
        .read(starts);
    return starts;
}

// Pads end at multiples of 256 chunks. An input may be shorter or longer than it said, or not say.
TEST(PadSource, ServesEachChunkItsOwnStreamWhateverItWasToldToExpect) {
    constexpr std::size_t chunks = 530;
    const SecretBytes starts = reference_starts(0, chunks, 20);
    for (const std::size_t threads : {1, 3}) {
        for (const std::optional<std::uint64_t> expected :
             {std::optional<std::uint64_t>(), {530}, {3}, {300}, {100'000}}) {
            PadSource pads(Direction::encrypt, small_suite, chosen_keys.quad,
                           {.device = {DeviceKind::cpu}, .threads = threads}, {}, {});
            for (std::size_t index = 0; index < chunks; ++index) {
                const std::size_t read = std::min(chunks, round_up(index + 1, 16));
                const Extent extent{read, read == chunks ? std::optional(chunk_size) : std::nullopt, expected};
                const Pad& pad = pads.pad_of(index, extent);
                ASSERT_GE(pad.steps * pad.block_bytes, stored_chunk_size);
                SecretBytes start(20);
                pad.add_to(index, SecretBytes(20), start);
                ASSERT_EQ(test::hex(start), test::hex(Bytes(starts).subspan(20 * index, 20)))
                    << "chunk " << index << " of an expected " << expected.value_or(0);
                pads.release_before(index + 1, extent);
            }
        }
    }
}

TEST(Pad, EverySuiteHasWholeBlocksOfAtLeast16Bytes) {
    for (const Suite& suite : suites) {
        EXPECT_EQ(suite.parameters.shape().output_bits() % 8, 0U);
        EXPECT_GE(block_size(suite.parameters), 16U);
    }
}

TEST(ChunkStream, GivesTheSameBytesOnAnyNumberOfThreadsAndByAnyMethod) {
    const std::string plaintext = test::pattern(300 * chunk_size + 5);
    const std::string expected = through_chunks(plaintext, small_suite, chosen_keys, {.execution = {"quad-masked"}});
    for (const char* method : {"", "quad-shuffle", "quad-bitmatrix"}) {
        for (const std::size_t threads : {1, 2, 4}) {
            const Execution execution{.method = method, .threads = threads};
            EXPECT_TRUE(through_chunks(plaintext, small_suite, chosen_keys, {.execution = execution}) == expected);
            EXPECT_TRUE(through_chunks(expected, small_suite, chosen_keys, {Direction::decrypt, execution}) ==
                        plaintext);
        }
    }
}

TEST(ChunkStream, ReportsTheFirstOfSeveralFaults) {
    std::string stored = through_chunks(test::pattern(100 * chunk_size), small_suite, chosen_keys);
    for (const std::size_t chunk : {21, 22, 40}) stored[chunk * stored_chunk_size] ^= 1;
    stored.resize(64 * stored_chunk_size + 3);
    const ChunkStream::Options options{Direction::decrypt, {.threads = 4}};
    EXPECT_THAT(test::message_of<Refusal>([&] { through_chunks(stored, small_suite, chosen_keys, options); }),
                testing::HasSubstr("(at chunk 21)"));
}

TEST(ChunkStream, HandsOverEveryPieceBeforeAFault) {
    const std::string plaintext = test::pattern(400 * chunk_size);
    std::string stored = through_chunks(plaintext, small_suite, chosen_keys);
    stored[320 * stored_chunk_size] ^= 1;
    const platform::MemoryFile memory(bytes_of(stored));
    for (const std::size_t threads : {1, 4}) {
        platform::InputFile file(memory.path());
        ChunkStream stream(file, small_suite, chosen_keys, {Direction::decrypt, {.threads = threads}});
        std::string taken;
        const auto take_slowly = [&](Bytes piece, bool is_last) {
            sleep_for(std::chrono::milliseconds(2), {});
            taken += text_of(piece);
            EXPECT_FALSE(is_last);
        };
        EXPECT_THROW(stream.drain(take_slowly), Refusal);
        EXPECT_TRUE(taken == plaintext.substr(0, 320 * chunk_size)) << threads;
    }
}

TEST(ChunkStream, HandsOverNothingAfterAFailedWrite) {
    const platform::MemoryFile memory(bytes_of(test::pattern(400 * chunk_size)));
    for (const int failing : {1, 12, 25}) {
        platform::InputFile file(memory.path());
        ChunkStream stream(file, small_suite, chosen_keys, {.execution = {.threads = 4}});
        int calls = 0;
        const auto write = [&](Bytes /*piece*/, bool is_last) {
            EXPECT_EQ(is_last, ++calls == 25);
            if (calls == failing) throw Error("the drive is full");
        };
        EXPECT_EQ(test::message_of<Error>([&] { stream.drain(write); }), "the drive is full");
        EXPECT_EQ(calls, failing);
    }
}

TEST(ChunkStream, KeepsTheHighBitsOfAChunksIndex) {
    constexpr std::uint64_t index = (1ULL << 32) + 5;
    const std::string stored = through_chunks("some text", small_suite, chosen_keys, {.first_index = index});
    const auto opened_at = [&](std::uint64_t first) {
        return through_chunks(stored, small_suite, chosen_keys,
                              {.direction = Direction::decrypt, .first_index = first});
    };
    EXPECT_THROW(opened_at(5), Refusal);
    EXPECT_EQ(opened_at(index), "some text");
}

// Chunk 2^18 starts at 4 GiB. The expected bytes follow the format's description, with the reference method.
TEST(ChunkStream, CarriesOnPastFourGibibytes) {
    const std::string stored =
        through_chunks(std::string(chunk_size + 50, 0), small_suite, chosen_keys, {.first_index = (1 << 18) - 1});
    SecretBytes expected(66);
    crypto::seal(chosen_keys.chunks, {0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 1}, SecretBytes(50), expected);
    std::ranges::transform(expected, reference_starts(parse_iv("00000000000000040000"), 1, 66), expected.begin(),
                           std::bit_xor());
    EXPECT_EQ(test::hex(bytes_of(stored).subspan(stored_chunk_size)), test::hex(expected));
    EXPECT_EQ(plaintext_size((1ULL << 32) + (16 << 18) + 66), (1ULL << 32) + 50);
    EXPECT_THAT(to_string(Progress{5ULL << 30, 10ULL << 30, 90}),
                testing::MatchesRegex("5.00 GiB of 10.0 GiB, .*, 1 min 30 s left"));
}

TEST(ProgressMeter, CountsKeystreamWhileTheJobWaitsForItAndNeverGoesBack) {
    using enum ProgressMeter::Activity;
    std::vector<std::uint64_t> done;
    // A change of method is reported at once, so the test needs no clock.
    ProgressMeter bound_by_keystream([&](const Progress& progress) { done.push_back(progress.done); }, 1000);
    bound_by_keystream.update(waiting, 0, 400, "a");
    bound_by_keystream.update(waiting, 0, 100, "b");
    bound_by_keystream.update(waiting, 0, 5000, "c");
    bound_by_keystream.update(finished, 1000, 5000, "c");
    EXPECT_THAT(done, testing::ElementsAre(testing::AllOf(testing::Ge(399), testing::Le(400)), done.at(0), 1000, 1000));

    done.clear();
    ProgressMeter bound_by_disk([&](const Progress& progress) { done.push_back(progress.done); }, 1000);
    bound_by_disk.update(writing, 16, 900, "a");
    EXPECT_THAT(done, testing::ElementsAre(16));
}

}  // namespace
}  // namespace quadlab::files
