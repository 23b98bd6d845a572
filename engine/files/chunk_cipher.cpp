#include "engine/files/chunk_cipher.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/files/refusal.hpp"
#include "engine/methods/conformance.hpp"

namespace quadlab::files {
namespace {

/// The CPU's widest method has this many lanes.
constexpr std::size_t chunks_per_thread = 256;
/// 64 MiB of data, and as much keystream.
constexpr std::size_t max_batch = 4096;

void add(std::span<std::uint8_t> data, Bytes keystream) {
    std::transform(data.begin(), data.end(), keystream.begin(), data.begin(), std::bit_xor<>());
}

/// In constant time, and many times faster than libsodium's comparison, which matters at every byte of keystream.
bool differ(Bytes a, Bytes b) {
    std::uint8_t difference = 0;
    for (std::size_t i = 0; i < a.size(); ++i) difference |= static_cast<std::uint8_t>(a[i] ^ b[i]);
    return difference != 0;
}

}  // namespace

void check_keystream_blocks(Bytes keystream, std::size_t streams, std::size_t block_size) {
    const std::size_t each = keystream.size() / streams;
    const std::vector<std::uint8_t> zeros(block_size);
    for (std::size_t at = 0; at < keystream.size(); at += block_size) {
        const Bytes block = keystream.subspan(at, block_size);
        if (!differ(block, zeros) || (at >= block_size && !differ(block, keystream.subspan(at - block_size))) ||
            (at >= each && !differ(block, keystream.subspan(at - each)))) {
            throw WrongOutput("the keystream holds a zero or repeated block, so the device or the method is faulty");
        }
    }
}

ChunkCipher::ChunkCipher(const Parameters& parameters, Keys keys, Execution execution, std::string file,
                         std::stop_token stop)
    : parameters_(parameters),
      keys_(std::move(keys)),
      execution_(std::move(execution)),
      file_(std::move(file)),
      stop_(std::move(stop)),
      cipher_(parameters) {
    const Method& method = *choose({WorkloadKind::quad, parameters.field, 1}, execution_).method;
    if (!method.constant_time) {
        throw UsageError(fmt::format("{} is not constant time, so it may not touch a real key", method.id));
    }
}

std::size_t ChunkCipher::batch_size(std::optional<std::uint64_t> total) const {
    const Placement placement =
        choose({WorkloadKind::quad, parameters_.field, total.value_or(chunks_per_thread)}, execution_);
    const std::size_t full = std::max(placement.method->lanes, chunks_per_thread) * placement.threads;
    return std::min({full, max_batch, total.value_or(full)});
}

ChunkCipher::Pad ChunkCipher::compute_pad(std::uint64_t first_index, std::size_t streams, std::size_t each,
                                          const Placement& placement) {
    Pad pad{SecretBytes(streams * each), each, placement.method};
    cipher_.open({keys_.quad, first_index, streams}, placement, stop_).read(pad.bytes, stop_);
    return pad;
}

ChunkCipher::Pad ChunkCipher::pad_for(const Chunks& chunks) {
    // Whole blocks, so that even a one-byte file's keystream can be checked.
    const std::size_t each =
        round_up(std::max<std::size_t>(1, chunks.data(0).size()), parameters_.shape().output_bits() / 8);
    const Task task{WorkloadKind::quad, parameters_.field, chunks.count()};
    const Placement placement = choose(task, execution_);
    try {
        return compute_pad(chunks.first_index, chunks.count(), each, placement);
    } catch (const Error&) {
        // If nobody asked for the GPU that failed, the CPU takes over. The data is untouched, and is not read again.
        if (placement.device.kind == DeviceKind::cpu || execution_.device.kind || !execution_.method.empty()) throw;
        execution_.device = {DeviceKind::cpu};
        return compute_pad(chunks.first_index, chunks.count(), each, choose(task, execution_));
    }
}

ChunkCipher::Pad ChunkCipher::second_opinion(const Pad& pad, std::uint64_t index) {
    const Execution on_cpu{.device = {DeviceKind::cpu}, .threads = execution_.threads};
    return compute_pad(index, 1, pad.each, choose({WorkloadKind::quad, parameters_.field, 1}, on_cpu, pad.method));
}

crypto::Tag ChunkCipher::tag_of(const Chunks& chunks, std::size_t i, bool last) const {
    crypto::Nonce nonce{};
    const std::uint64_t index = chunks.first_index + i;
    for (std::size_t byte = 0; byte < sizeof index; ++byte)
        nonce[10 - byte] = static_cast<std::uint8_t>(index >> (8 * byte));
    nonce[11] = last ? 1 : 0;
    return crypto::authenticate(keys_.chunks, nonce, chunks.data(i));
}

void ChunkCipher::seal(const Chunks& chunks) {
    const Pad pad = pad_for(chunks);
    check_keystream_blocks(pad.bytes, chunks.count(), parameters_.shape().output_bits() / 8);
    if (pad.method->lanes > 1 || chunks.count() >= chunks_per_thread) {
        const std::size_t i = crypto::random_below(static_cast<std::uint32_t>(chunks.count()));
        const Pad other = second_opinion(pad, chunks.first_index + i);
        if (differ(other.bytes, pad.stream(i))) {
            throw WrongOutput(fmt::format("{} and {} disagree on the keystream of chunk {}, so this computer is faulty",
                                          pad.method->id, other.method->id, chunks.first_index + i));
        }
    }
    for (std::size_t i = 0; i < chunks.count(); ++i) {
        std::ranges::copy(tag_of(chunks, i, chunks.is_last(i)), chunks.tag(i).begin());
        add(chunks.data(i), pad.stream(i));
    }
}

void ChunkCipher::open(const Chunks& chunks) {
    const Pad pad = pad_for(chunks);
    for (std::size_t i = 0; i < chunks.count(); ++i) {
        const std::uint64_t index = chunks.first_index + i;
        const auto authentic_as = [&](bool last) { return crypto::equal(tag_of(chunks, i, last), chunks.tag(i)); };
        add(chunks.data(i), pad.stream(i));
        if (authentic_as(chunks.is_last(i))) continue;

        // The fault may be this computer's rather than the file's.
        add(chunks.data(i), pad.stream(i));
        add(chunks.data(i), second_opinion(pad, index).bytes);
        if (authentic_as(chunks.is_last(i))) continue;

        if (chunks.is_last(i) && authentic_as(false)) {
            throw Refusal(Cause::cut_short, file_,
                          fmt::format("incomplete after chunk {}: the file was cut short", index));
        }
        throw Refusal(
            Cause::damaged_chunk, file_,
            fmt::format("damaged or incomplete at chunk {}: the file has changed since it was encrypted", index));
    }
}

}  // namespace quadlab::files
