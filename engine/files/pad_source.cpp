#include "engine/files/pad_source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/methods/conformance.hpp"

namespace quadlab::files {
namespace {

/// Fills the lanes of the CPU's widest method, and makes the check of a batch a small part of its work.
constexpr std::size_t min_chunks_per_thread = 256;
/// 64 MiB of data, and as much keystream.
constexpr std::size_t max_batch = 4096;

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
            throw WrongOutput("the keystream holds a zero or repeated block");
        }
    }
}

PadSource::PadSource(const Parameters& parameters, SecretBytes key, Execution execution, Notify notify,
                     std::stop_token stop)
    : key_(std::move(key)),
      execution_(std::move(execution)),
      notify_(std::move(notify)),
      stop_(std::move(stop)),
      cipher_(parameters),
      checker_(parameters) {
    const Method& method = *choose(task(1), execution_).method;
    if (!method.constant_time) {
        throw UsageError(fmt::format("{} is not constant time, so it may not touch a real key", method.id));
    }
}

std::size_t PadSource::batch_size(std::optional<std::uint64_t> total) const {
    const Placement placement = choose(task(total.value_or(min_chunks_per_thread)), execution_);
    const std::size_t full = std::max(placement.method->lanes, min_chunks_per_thread) * placement.threads;
    return std::min({full, max_batch, total.value_or(full)});
}

Pad PadSource::compute(Cipher& cipher, const Placement& placement, std::uint64_t first_index, std::size_t chunks,
                       std::size_t bytes) const {
    // Whole blocks, so that even a one-byte file's keystream can be checked.
    const std::size_t each = round_up(std::max<std::size_t>(1, bytes), block_size());
    Pad pad{first_index, each, placement.method, SecretBytes(chunks * each)};
    cipher.open({key_, first_index, chunks}, placement, stop_).read(pad.bytes, stop_);
    return pad;
}

// Only the keystream is computed again. The data is not read again, so no nonce ever tags two versions of it.
Pad PadSource::with_fallback(std::size_t chunks, const std::function<Pad(const Placement&)>& attempt) {
    const Placement placement = choose(task(chunks), execution_);
    try {
        return attempt(placement);
    } catch (const Error& error) {
        if (placement.device.kind == DeviceKind::cpu) throw;
        drop_gpu(error.what());
    }
    return attempt(choose(task(chunks), execution_));
}

void PadSource::drop_gpu(std::string_view reason) {
    execution_ = {.device = {DeviceKind::cpu}, .threads = execution_.threads};
    cipher_ = Cipher(cipher_.parameters());  // This wipes and frees the card's memory.
    if (notify_) notify_(fmt::format("the GPU was dropped, and the CPU took over: {}", reason));
}

Pad PadSource::for_reading(std::uint64_t first_index, std::size_t chunks, std::size_t bytes) {
    return with_fallback(
        chunks, [&](const Placement& placement) { return compute(cipher_, placement, first_index, chunks, bytes); });
}

Pad PadSource::for_writing(std::uint64_t first_index, std::size_t chunks, std::size_t bytes) {
    try {
        return with_fallback(chunks, [&](const Placement& placement) {
            Pad pad = compute(cipher_, placement, first_index, chunks, bytes);
            check(pad);
            return pad;
        });
    } catch (const WrongOutput& error) {
        throw WrongOutput(fmt::format("{}, so this computer or this program is faulty", error.what()));
    }
}

void PadSource::check(const Pad& pad) {
    check_keystream_blocks(pad.bytes, pad.streams(), block_size());
    const std::size_t i = crypto::random_below(static_cast<std::uint32_t>(pad.streams()));
    const Pad other = second_opinion(pad, i);
    if (!differ(other.bytes, pad.stream(i))) return;
    throw WrongOutput(fmt::format("{} and {} disagree on the keystream of chunk {}", pad.method->id, other.method->id,
                                  other.first_index));
}

Pad PadSource::second_opinion(const Pad& pad, std::size_t i) {
    const Placement other = choose(task(1), {.device = {DeviceKind::cpu}, .threads = 1}, pad.method);
    return compute(checker_, other, pad.first_index + i, 1, pad.each);
}

bool PadSource::distrust(const Pad& pad, std::size_t i) {
    const std::string fault =
        fmt::format("{} gave a wrong keystream for chunk {}", pad.method->id, pad.first_index + i);
    if (pad.method->device != DeviceKind::cpu) {
        drop_gpu(fault);
        return true;
    }
    if (!std::exchange(cpu_distrusted_, true) && notify_) {
        notify_(fault + ", and another method put it right: this computer or this program is faulty");
    }
    return false;
}

}  // namespace quadlab::files
