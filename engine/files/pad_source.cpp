#include "engine/files/pad_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/methods/conformance.hpp"

namespace quadlab::files {
namespace {

/// Fills the lanes of the CPU's widest method, and makes the check of a batch a small part of its work.
constexpr std::size_t min_chunks_per_thread = 256;
/// Two pads of 52 MiB, which leaves room for the tables and the window within 256 MiB. A pipe must be read a batch
/// ahead to learn its length, so it has three arrays of 36 MiB.
constexpr std::size_t max_file_batch = 3328;
constexpr std::size_t max_pipe_batch = 2304;

std::size_t full_batch(const Placement& placement) {
    return std::max(placement.ample_streams(), min_chunks_per_thread * placement.threads);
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
            throw WrongOutput("the keystream holds a zero or repeated block");
        }
    }
}

PadSource::Upcoming::Upcoming(Pad empty, const std::function<void(Pad&, const std::stop_token&)>& fill,
                              const std::stop_token& stop)
    : pad(std::move(empty)),
      forward(stop, [this] { source.request_stop(); }),
      // Where no thread can be started, the work is done when it is waited for.
      done(std::async([this, fill] {
          const crypto::StackWiper wiper;
          fill(pad, source.get_token());
      })) {}

PadSource::PadSource(const Parameters& parameters, SecretBytes key, Execution execution, Notify notify,
                     std::stop_token stop)
    : key_(std::move(key)),
      execution_(std::move(execution)),
      notify_(std::move(notify)),
      stop_(std::move(stop)),
      cipher_(parameters),
      checker_(parameters) {
    const Method& method = *choose(one_stream(), execution_).method;
    if (!method.constant_time) {
        throw UsageError(fmt::format("{} is not constant time, so it may not touch a real key", method.id));
    }
}

std::size_t PadSource::max_batch() const { return expected_chunks_ ? max_file_batch : max_pipe_batch; }

std::size_t PadSource::expect(std::optional<std::uint64_t> chunks) {
    expected_chunks_ = chunks;

    if (chunks) return std::clamp<std::uint64_t>(*chunks, 1, min_chunks_per_thread);
    return std::min(max_batch(), full_batch(choose(one_stream(), execution_)));
}

std::optional<std::uint64_t> PadSource::end_of_file(const Need& need) const {
    const std::uint64_t read = need.index + need.chunks_in_hand;
    if (need.ends_file) return read;
    return expected_chunks_ > read ? expected_chunks_ : std::nullopt;
}

void PadSource::fill(Cipher& cipher, Pad& pad, const std::stop_token& stop) const {
    if (pad.bytes.capacity() < pad.streams * pad.each) pad.bytes = SecretBytes();
    pad.bytes.resize(pad.streams * pad.each);
    cipher.open({key_, pad.first_index, pad.streams}, pad.placement, stop).read(pad.bytes, stop);
}

void PadSource::start(std::uint64_t index, const Need& need, SecretBytes spare) {
    upcoming_.reset();
    // An input of unknown length is taken to go on for as long again.
    const std::optional<std::uint64_t> end = end_of_file(need);
    const std::uint64_t left = end ? *end - index : need.index + need.chunks_in_hand;
    const std::size_t bytes = need.ends_file && need.chunks_in_hand == 1 ? need.bytes : chunk_size;
    const auto fastest = [&](std::size_t streams) {
        const Outlook outlook{streams, static_cast<double>(bytes),
                              static_cast<double>(left) / static_cast<double>(streams)};
        return cipher_.fastest(outlook, execution_, notify_, stop_);
    };
    const std::size_t most = std::min<std::uint64_t>(left, max_batch());
    const Placement first_choice = fastest(most);
    std::size_t streams = std::min(most, full_batch(first_choice));
    // Once every thread is busy, the chunks that would leave lanes idle wait for a choice of their own.
    if (const std::size_t lanes = first_choice.method->lanes; streams > lanes * first_choice.threads)
        streams -= streams % lanes;
    // Whole blocks, so that even a one-byte file's keystream can be checked.
    Pad pad{index, streams, round_up(std::max<std::size_t>(1, bytes), block_size()), fastest(streams),
            std::move(spare)};
    upcoming_ = std::make_unique<Upcoming>(
        std::move(pad), [this](Pad& own, const std::stop_token& stop) { fill(cipher_, own, stop); }, stop_);
}

void PadSource::advance(const Need& need, bool checked) {
    // A batch that was begun on a guess is given up if the input ends early in it.
    const bool suits = upcoming_ && upcoming_->pad.first_index == need.index &&
                       (!need.ends_file || 2 * need.chunks_in_hand > upcoming_->pad.streams ||
                        upcoming_->done.wait_for(std::chrono::seconds(0)) == std::future_status::ready);
    if (!suits) {
        current_.bytes = SecretBytes();
        start(need.index, need, {});
    }
    Upcoming& upcoming = *upcoming_;
    std::optional<Pad> sample;
    if (checked) {
        const std::uint64_t end =
            std::min(upcoming.pad.end_index(), end_of_file(need).value_or(upcoming.pad.end_index()));
        sample =
            recompute(upcoming.pad, need.index + crypto::random_below(static_cast<std::uint32_t>(end - need.index)));
    }
    upcoming.done.get();
    SecretBytes spare = std::exchange(current_, std::move(upcoming.pad)).bytes;
    upcoming_.reset();
    if (const auto end = end_of_file(need); !end || *end > current_.end_index())
        start(current_.end_index(), need, std::move(spare));
    if (!sample) return;

    check_keystream_blocks(current_.bytes, current_.streams, block_size());
    if (!differ(sample->bytes, current_.stream(sample->first_index))) return;
    throw WrongOutput(fmt::format("{} and {} disagree on the keystream of chunk {}", method(),
                                  sample->placement.method->id, sample->first_index));
}

// After a failure only the keystream is computed again. The data is not read again, so no nonce ever tags two versions
// of it.
Bytes PadSource::serve(const Need& need, bool checked) {
    while (need.index != next_index_ || need.index >= current_.end_index()) {
        try {
            advance(need, checked);
            next_index_ = need.index;
        } catch (const Error& error) {
            const Pad& suspect = upcoming_ && upcoming_->pad.first_index == need.index ? upcoming_->pad : current_;
            const bool on_gpu = suspect.streams != 0 && suspect.placement.device.kind != DeviceKind::cpu;
            if (on_gpu || choose(one_stream(), execution_).device.kind != DeviceKind::cpu) {
                drop_gpu(error.what());
            } else if (dynamic_cast<const WrongOutput*>(&error) != nullptr) {
                throw WrongOutput(fmt::format("{}, so this computer or this program is faulty", error.what()));
            } else {
                throw;
            }
        }
    }
    return current_.stream(next_index_++);
}

void PadSource::drop_gpu(std::string_view reason) {
    upcoming_.reset();
    current_.first_index = current_.streams = 0;
    execution_ = {.device = {DeviceKind::cpu}, .threads = execution_.threads};
    cipher_ = Cipher(cipher_.parameters());  // This wipes and frees the card's memory.
    if (notify_) notify_(fmt::format("the GPU was dropped, and the CPU took over: {}", reason));
}

Pad PadSource::recompute(const Pad& pad, std::uint64_t index) {
    Pad other{index, 1, pad.each,
              choose(one_stream(), {.device = {DeviceKind::cpu}, .threads = 1}, pad.placement.method)};
    fill(checker_, other, stop_);
    return other;
}

void PadSource::distrust() {
    const std::string fault = fmt::format("{} gave a wrong keystream for chunk {}", method(), next_index_ - 1);
    if (current_.placement.device.kind != DeviceKind::cpu) {
        drop_gpu(fault);
    } else if (!std::exchange(cpu_distrusted_, true) && notify_) {
        notify_(fault + ", and another method put it right: this computer or this program is faulty");
    }
}

}  // namespace quadlab::files
